// The keys of what stands in an FDTD region.

#include "io/config/keys.hpp"

namespace maxton::io {
namespace {

using enum Dimension;

constexpr Range kExtent{.low = 0, .includes_infinity = true};

Key position(std::string_view type) {
  return {.name = "position",
          .dimension = length,
          .count = Count::three,
          .required = true,
          .only_if = {"type", {type}},
          .help = "A point inside the region."};
}

Key optional_name() {
  return {.name = "name", .kind = Kind::name, .help = "Lets `--set` find it by name."};
}

}  // namespace

Key materials_key() {
  return {.name = "materials",
          .kind = Kind::named_tables,
          .help =
              "A material for objects and the background. `vacuum` and `pec`, a perfect conductor, "
              "are built in.",
          .keys = {
              {.name = "permittivity",
               .range = {1e-4, 1e8},
               .fallback = "1",
               .help = "Relative to vacuum."},
              {.name = "index",
               .range = {1e-2, 1e4},
               .excludes = {"permittivity"},
               .help = "The refractive index."},
              {.name = "conductivity",
               .dimension = conductivity,
               .range = kNotNegative,
               .fallback = "0",
               .help = "Ohmic loss, the same at every frequency."},
          }};
}

Key objects_key() {
  const Condition cylinder{"shape", {"cylinder"}};
  return {.name = "objects",
          .kind = Kind::table_list,
          .help =
              "Later objects cover earlier ones. What reaches the region's edge continues through "
              "the absorber.",
          .keys = {
              optional_name(),
              {.name = "shape",
               .kind = Kind::choice,
               .choices = {"box", "sphere", "cylinder"},
               .required = true,
               .help = "Decides which other keys apply."},
              {.name = "material",
               .kind = Kind::name,
               .required = true,
               .help = "Built in, or from `[materials]`."},
              center_key("The object's centre."),
              {.name = "size",
               .dimension = length,
               .count = Count::three,
               .range = kExtent,
               .required = true,
               .only_if = {"shape", {"box"}},
               .help = "One size of 0 makes a sheet."},
              {.name = "radius",
               .dimension = length,
               .range = kPositive,
               .required = true,
               .only_if = {"shape", {"sphere", "cylinder"}},
               .help = "Half the diameter."},
              {.name = "length",
               .dimension = length,
               .range = kExtent,
               .required = true,
               .only_if = cylinder,
               .help = "From end to end; 0 makes a disc."},
              {.name = "axis",
               .kind = Kind::choice,
               .choices = {"x", "y", "z"},
               .fallback = R"("z")",
               .only_if = cylinder,
               .help = "The direction of its length."},
          }};
}

Key sources_key() {
  return {.name = "sources",
          .kind = Kind::table_list,
          .required = true,
          .help = "Each emits one pulse that covers the spectrum.",
          .keys = {
              optional_name(),
              {.name = "type",
               .kind = Kind::choice,
               .choices = {"dipole"},
               .required = true,
               .help = "An electric point dipole."},
              position("dipole"),
              {.name = "component",
               .kind = Kind::choice,
               .choices = {"Ex", "Ey", "Ez"},
               .fallback = R"("Ez")",
               .only_if = {"type", {"dipole"}},
               .help = "The field that it drives."},
              {.name = "amplitude",
               .range = {-1e12, 1e12},
               .fallback = "1",
               .help = "The current moment, in A·m."},
              {.name = "phase",
               .dimension = angle,
               .fallback = "0",
               .help = "With phasors as exp(-iωt)."},
          }};
}

Key monitors_key() {
  const Condition snapshot{"type", {"snapshot"}};
  return {.name = "monitors",
          .kind = Kind::table_list,
          .help = "What the run records, in V/m and A/m.",
          .keys = {
              {.name = "name",
               .kind = Kind::output_name,
               .required = true,
               .help = "Names its group in `result.h5` and its files."},
              {.name = "type",
               .kind = Kind::choice,
               .choices = {"probe", "snapshot"},
               .required = true,
               .help = "E and H at one point on every step, or frames of a volume or a slice."},
              position("probe"),
              {.name = "every",
               .kind = Kind::interval,
               .dimension = time,
               .range = {.low = 0, .high = kMostSteps, .excludes_low = true},
               .required = true,
               .only_if = snapshot,
               .help = "The gap between frames."},
              {.name = "center",
               .dimension = length,
               .count = Count::three,
               .only_if = snapshot,
               .help = "Left out, it is the region's."},
              {.name = "size",
               .dimension = length,
               .count = Count::three,
               .range = kExtent,
               .only_if = snapshot,
               .help = "0 makes a slice. Left out, it is the region's."},
              {.name = "fields",
               .kind = Kind::choice,
               .count = Count::one_or_two,
               .choices = {"E", "H"},
               .fallback = R"(["E", "H"])",
               .only_if = snapshot,
               .help = "The fields to write."},
              {.name = "stride",
               .kind = Kind::integer,
               .count = Count::one_or_three,
               .range = {1, 1e5},
               .fallback = "1",
               .only_if = snapshot,
               .help = "Keep every nth cell."},
          }};
}

}  // namespace maxton::io
