#include "io/config/schema.hpp"

namespace maxton::io {
namespace {

using enum Dimension;

constexpr Range kExtent{.low = 0, .includes_infinity = true};

Key center(std::string_view help) {
  return {.name = "center",
          .dimension = length,
          .count = Count::three,
          .fallback = "[0, 0, 0]",
          .help = help};
}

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

Key grid() {
  return {.name = "grid",
          .kind = Kind::table,
          .required = true,
          .help = "The modelled region. Absorbers lie outside it.",
          .keys = {
              {.name = "size",
               .dimension = length,
               .count = Count::three,
               .range = kPositive,
               .required = true,
               .help = "The region's exact size."},
              center("The region's centre."),
              {.name = "spacing",
               .dimension = length,
               .count = Count::one_or_three,
               .range = kPositive,
               .help = "The largest cell size; it shrinks to fit `size`. Left out, it is chosen "
                       "from the spectrum and the materials."},
              {.name = "background",
               .kind = Kind::name,
               .fallback = R"("vacuum")",
               .help = "The material where there is no object."},
          }};
}

Key boundary() {
  const auto side = [](std::string_view name, std::string_view help,
                       std::string_view fallback = "") {
    return Key{.name = name,
               .kind = Kind::choice,
               .choices = {"pml", "pec", "pmc", "periodic"},
               .fallback = fallback,
               .help = help};
  };
  return {.name = "boundary",
          .kind = Kind::table,
          .help =
              "What lies at each face of the region: an absorber (`pml`), an electric or magnetic "
              "wall (`pec`, `pmc`), or the opposite face (`periodic`, on both faces of an axis). "
              "The most specific key wins.",
          .keys = {
              side("all", "All six faces.", R"("pml")"),
              side("x", "Both x faces."),
              side("y", "Both y faces."),
              side("z", "Both z faces."),
              side("x_min", "The low x face."),
              side("x_max", "The high x face."),
              side("y_min", "The low y face."),
              side("y_max", "The high y face."),
              side("z_min", "The low z face."),
              side("z_max", "The high z face."),
              {.name = "pml_cells",
               .kind = Kind::integer,
               .range = {1, 1000},
               .fallback = "10",
               .help = "The absorber's thickness."},
          }};
}

Key spectrum() {
  return {.name = "spectrum",
          .kind = Kind::table,
          .required = true,
          .help = "The band that the sources' pulse covers, by its two ends or a single point.",
          .keys = {
              {.name = "wavelength",
               .dimension = length,
               .count = Count::one_or_two,
               .range = kPositive,
               .required = true,
               .help = "In vacuum."},
              {.name = "frequency",
               .dimension = frequency,
               .count = Count::one_or_two,
               .range = kPositive,
               .excludes = {"wavelength"},
               .help = "Ordinary, not angular."},
              {.name = "points",
               .kind = Kind::integer,
               .range = {1, 1e5},
               .fallback = "101",
               .help = "Samples across the band. Probes and snapshots do not depend on it."},
          }};
}

Key run_length() {
  return {.name = "time",
          .kind = Kind::table,
          .help = "When the run ends. By default, once the fields have decayed.",
          .keys = {
              {.name = "steps",
               .kind = Kind::integer,
               .range = {1, 1e12},
               .excludes = {"duration", "tolerance", "max_duration"},
               .help = "Stop after this many steps."},
              {.name = "duration",
               .dimension = time,
               .range = kPositive,
               .excludes = {"tolerance", "max_duration"},
               .help = "Stop after this much simulated time."},
              {.name = "tolerance",
               .range = {.low = 0, .high = 0.5, .excludes_low = true},
               .fallback = "1e-4",
               .help = "Stop when the fields have decayed to this fraction of their peak."},
              {.name = "max_duration",
               .dimension = time,
               .range = kPositive,
               .help = "Give up waiting for the decay. Left out, it is 1,000 optical crossings."},
          }};
}

Key materials() {
  return {.name = "materials",
          .kind = Kind::named_tables,
          .help =
              "A material for objects and the background. `vacuum` and `pec`, a perfect conductor, "
              "are built in.",
          .keys = {
              {.name = "permittivity",
               .range = {1, 1e8},
               .fallback = "1",
               .help = "Relative to vacuum."},
              {.name = "index",
               .range = {1, 1e4},
               .excludes = {"permittivity"},
               .help = "The refractive index."},
              {.name = "conductivity",
               .dimension = conductivity,
               .range = kNotNegative,
               .fallback = "0",
               .help = "Ohmic loss, the same at every frequency."},
          }};
}

Key objects() {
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
              center("The object's centre."),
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

Key sources() {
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

Key monitors() {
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
               .range = kPositive,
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

}  // namespace

std::vector<Key> fdtd_keys() {
  return {
      precision_key(R"("single")", "Of the fields. Double takes twice the memory."),
      {.name = "length_unit",
       .kind = Kind::unit,
       .dimension = length,
       .fallback = R"("m")",
       .help = "What a bare length is in. Results are SI whatever it is."},
      grid(),
      boundary(),
      spectrum(),
      run_length(),
      materials(),
      objects(),
      sources(),
      monitors(),
  };
}

}  // namespace maxton::io
