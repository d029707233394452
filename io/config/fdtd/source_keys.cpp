#include "io/config/fdtd/sources.hpp"

namespace maxton::io {
namespace {

using enum Dimension;

std::vector<Key> wave_keys() {
  const Condition wave{"type", {"plane_wave", "gaussian_beam"}};
  const Condition plane_wave{"type", {"plane_wave"}};
  const Condition beam{"type", {"gaussian_beam"}};
  return {
      {.name = "direction",
       .kind = Kind::choice,
       .choices = {"+x", "-x", "+y", "-y", "+z", "-z"},
       .fallback = R"("+z")",
       .only_if = wave,
       .help = "The way that it goes, before `angle` tilts it."},
      {.name = "angle",
       .dimension = angle,
       .fallback = "0",
       .only_if = wave,
       .help = "Tilts it towards x, or towards y from a direction along x, by up to 89°. It is "
               "measured in the incident medium."},
      {.name = "azimuth",
       .dimension = angle,
       .fallback = "0",
       .only_if = wave,
       .help = "Turns the tilt towards the third axis."},
      {.name = "polarization",
       .count = Count::two,
       .choices = {"x", "y", "z", "s", "p", "left", "right"},
       .fallback = R"("p")",
       .only_if = wave,
       .help = "E along an axis, tilted with the wave; across (s) or in (p) the plane of the tilt; "
               "circular; or the shares [p, s]."},
      {.name = "angle_at",
       .dimension = length,
       .range = kPositive,
       .only_if = plane_wave,
       .help = "With periodic sides: one run, in which `angle` holds at this wavelength only. "
               "Without it, each frequency has a run of its own."},
      {.name = "center",
       .dimension = length,
       .count = Count::three,
       .only_if = plane_wave,
       .help = "Of the total-field box; the region's by default."},
      {.name = "size",
       .dimension = length,
       .count = Count::three,
       .range = {.low = 0, .excludes_low = true, .includes_infinity = true},
       .only_if = plane_wave,
       .help = "Of the total-field box, which by default lies two cells round the objects. `inf` "
               "is as large as fits."},
      {.name = "waist",
       .dimension = length,
       .range = kPositive,
       .required = true,
       .only_if = beam,
       .help = "The radius at the focus where the field is 1/e of its peak."},
      {.name = "focus",
       .dimension = length,
       .count = Count::three,
       .fallback = "[0, 0, 0]",
       .only_if = beam,
       .help = "Where it would be narrowest, if the incident medium filled all space."},
  };
}

std::vector<Key> waveform_keys() {
  const Condition continuous{"waveform", {"continuous"}};
  return {
      {.name = "waveform",
       .kind = Kind::choice,
       .choices = {"pulse", "continuous"},
       .excludes = {"file"},
       .help = "By default, one pulse that covers the spectrum."},
      {.name = "frequency",
       .dimension = frequency,
       .range = kPositive,
       .excludes = {"wavelength"},
       .only_if = continuous,
       .help = "The middle of the spectrum by default."},
      {.name = "wavelength",
       .dimension = length,
       .range = kPositive,
       .only_if = continuous,
       .help = "In vacuum."},
      {.name = "rise_time",
       .dimension = time,
       .range = kPositive,
       .only_if = continuous,
       .help = "Slows its start, which takes nine periods or more."},
      {.name = "file",
       .kind = Kind::file,
       .help = "A waveform of your own: a CSV file with the columns `time` and `value`, or with no "
               "header."},
      {.name = "time_unit",
       .kind = Kind::unit,
       .dimension = time,
       .only_if = {"file", {}},
       .help = "Of the file's times. By default, the unit in their heading, or else seconds."},
  };
}

}  // namespace

Key sources_key() {
  Key sources{.name = "sources",
              .kind = Kind::table_list,
              .required = true,
              .help = "What drives the fields.",
              .keys = {
                  optional_name(),
                  {.name = "type",
                   .kind = Kind::choice,
                   .choices = {"dipole", "plane_wave", "gaussian_beam"},
                   .required = true,
                   .help = "A point, a wave that fills a box round the objects or a periodic cell, "
                           "or a focused beam."},
                  position_key({"dipole"}),
                  {.name = "component",
                   .kind = Kind::choice,
                   .choices = {"Ex", "Ey", "Ez", "Hx", "Hy", "Hz"},
                   .fallback = R"("Ez")",
                   .only_if = {"type", {"dipole"}},
                   .help = "The field that it drives."},
                  {.name = "amplitude",
                   .range = {-1e12, 1e12},
                   .fallback = "1",
                   .help = "A dipole's current moment in A·m, or in V·m if it is magnetic; a plane "
                           "wave's field in V/m; the root of a beam's power in W."},
                  {.name = "phase",
                   .dimension = angle,
                   .fallback = "0",
                   .help = "With phasors as exp(-iωt)."},
              }};
  for (const std::vector<Key>& keys : {wave_keys(), waveform_keys()}) {
    sources.keys.insert(sources.keys.end(), keys.begin(), keys.end());
  }
  return sources;
}

}  // namespace maxton::io
