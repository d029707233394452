// The keys of an FDTD run as a whole.

#include "io/config/fdtd/materials.hpp"
#include "io/config/fdtd/monitors.hpp"
#include "io/config/fdtd/objects.hpp"
#include "io/config/fdtd/sources.hpp"

namespace maxton::io {
namespace {

using enum Dimension;

Key refinements() {
  return {.name = "refine",
          .kind = Kind::table_list,
          .help =
              "Boxes of finer cells, with or without `grid.spacing`. Grid planes run through "
              "the whole region, and cells grow smoothly away from each box.",
          .keys = {
              optional_name(),
              center_key("The box's centre."),
              {.name = "size",
               .dimension = length,
               .count = Count::three,
               .range = kExtent,
               .required = true,
               .help = "May be 0 for a plane, or `inf`."},
              {.name = "spacing",
               .dimension = length,
               .count = Count::one_or_three,
               .range = {.low = 0, .excludes_low = true, .includes_infinity = true},
               .required = true,
               .help = "The largest cell size in the box; `inf` leaves an axis as it is."},
          }};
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
              center_key("The region's centre."),
              {.name = "spacing",
               .dimension = length,
               .count = Count::one_or_three,
               .range = kPositive,
               .excludes = {"resolution", "layout"},
               .help = "The largest cell size; it shrinks to fit `size`. Left out, the grid is "
                       "graded from the spectrum, the materials and the objects."},
              {.name = "resolution",
               .range = {4, 1e4},
               .help = "Cells a wavelength, in each material, when there is no `spacing`. The "
                       "cells at small objects and in metals shrink in proportion."},
              {.name = "layout",
               .kind = Kind::choice,
               .choices = {"graded", "uniform"},
               .help = "`uniform` gives equal cells, `resolution` (or 20) to the shortest "
                       "wavelength in the densest material. Left out, it is `graded`."},
              {.name = "averaging",
               .kind = Kind::choice,
               .choices = {"full", "diagonal"},
               .fallback = R"("full")",
               .help = "How cells see a face that cuts them. `diagonal` leaves out the coupling "
                       "of field components, and makes perfect conductors a staircase."},
              {.name = "background",
               .kind = Kind::name,
               .fallback = R"("vacuum")",
               .help = "The material where there is no object."},
              {.name = "symmetry",
               .kind = Kind::choice,
               .count = Count::up_to_three,
               .choices = {"x", "y", "z"},
               .help = "The axes across which the region's mid-plane is a mirror. Each halves the "
                       "work. The parity follows from the sources, and the scene is checked."},
              refinements(),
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
              {.name = "bloch",
               .count = Count::three,
               .range = {-1e3, 1e3},
               .help = "The Bloch wavevector along each periodic axis, in units of 2π over its "
                       "period: 0.5 is the edge of the Brillouin zone."},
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
          .help =
              "The band that sources cover and spectral monitors report, by its two ends or a "
              "single point.",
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
          .help =
              "When the run ends. By default, once its spectra have settled or its fields have "
              "decayed.",
          .keys = {
              {.name = "steps",
               .kind = Kind::integer,
               .range = {1, kMostSteps},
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
               .help = "Stop when the spectra have this share left to change, or the fields are at "
                       "this share of their peak."},
              {.name = "max_duration",
               .dimension = time,
               .range = kPositive,
               .help = "Give up waiting for that. Left out, it is 1,000 optical crossings."},
          }};
}

}  // namespace

Key center_key(std::string_view help) {
  return {.name = "center",
          .dimension = length,
          .count = Count::three,
          .fallback = "[0, 0, 0]",
          .help = help};
}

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
      materials_key(),
      objects_key(),
      sources_key(),
      monitors_key(),
  };
}

}  // namespace maxton::io
