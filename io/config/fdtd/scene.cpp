#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "io/config/fdtd/materials.hpp"
#include "io/config/fdtd/monitors.hpp"
#include "io/config/fdtd/objects.hpp"
#include "io/config/fdtd/sources.hpp"
#include "io/config/numbers.hpp"
#include "io/config/scenes.hpp"
#include "solver/core/constants.hpp"

namespace maxton::io {
namespace {

using namespace fdtd;

/// The most specific key that covers a face.
const Node& key_for_face(const Node& boundary, char axis, std::string_view end) {
  if (const Node* face = boundary.find(fmt::format("{}_{}", axis, end))) return *face;
  if (const Node* both = boundary.find(std::string(1, axis))) return *both;
  return boundary["all"];
}

Boundary boundary_of(const Node& word) {
  if (word.text() == "pml") return Boundary::pml;
  if (word.text() == "pec") return Boundary::pec;
  return word.text() == "pmc" ? Boundary::pmc : Boundary::periodic;
}

std::array<Boundary, 2> faces_of(const Node& boundary, char axis) {
  const Node& low = key_for_face(boundary, axis, "min");
  const Node& high = key_for_face(boundary, axis, "max");
  const std::array faces = {boundary_of(low), boundary_of(high)};
  if (std::ranges::count(faces, Boundary::periodic) == 1) {
    const Node& odd_one = high.name.ends_with("_max") ? high : low;
    odd_one.fail(fmt::format(
        "leaves {0} periodic on one side only; make both {0}_min and {0}_max periodic, or neither",
        axis));
  }
  return faces;
}

/// In rad/m.
Vec3 bloch_of(const Node& bloch, const Scene& scene) {
  constexpr double kRounding = 1e-12;
  Vec3 wavevector{};
  for (int a = 0; a < 3; ++a) {
    const double turns = bloch.vec3()[a];
    if (turns != 0 && !scene.is_periodic(a)) {
      bloch.fail(
          fmt::format("is not 0 along {0}, which is not periodic; make it 0, or set boundary.{0} = "
                      "\"periodic\"",
                      kAxisNames[a]));
    }
    if (std::abs(turns - std::round(turns)) < kRounding) continue;
    wavevector[a] = 2 * std::numbers::pi * turns / scene.region.size[a];
  }
  return wavevector;
}

void read_grid(const Node& grid, Scene& scene) {
  scene.region = {grid["center"].vec3(), grid["size"].vec3()};
  scene.spacing = optional_vec3(grid.find("spacing"));
  scene.resolution = grid.optional_number("resolution");
  const Node* layout = grid.find("layout");
  if (layout != nullptr && layout->text() == "uniform") scene.layout = Layout::uniform;
  if (grid["averaging"].text() == "diagonal") scene.averaging = Averaging::diagonal;
  if (const Node* symmetry = grid.find("symmetry")) {
    for (const Node& axis : symmetry->values()) scene.mirrored[axis_of(axis)] = true;
  }
  for (const Node& box : grid["refine"].children) {
    scene.refinements.push_back(
        {{box["center"].vec3(), box["size"].vec3()}, box["spacing"].vec3()});
  }
}

Band band_of(const Node& spectrum) {
  const Node* wavelength = spectrum.find("wavelength");
  const Node& given = wavelength != nullptr ? *wavelength : spectrum["frequency"];
  const auto hertz = [&](double value) {
    return wavelength != nullptr ? kLightSpeed / value : value;
  };
  const double first = given.values().front().number;
  const double last = given.values().back().number;
  Band band{std::min(hertz(first), hertz(last)), std::max(hertz(first), hertz(last))};
  const auto gaps = static_cast<int>(first == last ? 0 : spectrum["points"].integer() - 1);
  for (int i = 0; i <= gaps; ++i) {
    band.points.push_back(hertz(std::lerp(first, last, gaps == 0 ? 0.5 : 1.0 * i / gaps)));
  }
  return band;
}

/// One point cannot include both ends of a range.
void check_points(const Node& points, const Scene& scene) {
  const auto is_spectral = [](const Monitor& each) {
    return !std::holds_alternative<Probe>(each) && !std::holds_alternative<Snapshot>(each) &&
           !std::holds_alternative<Resonances>(each);
  };
  if (points.integer() == 1 && scene.band.low < scene.band.high &&
      std::ranges::any_of(scene.monitors, is_spectral)) {
    points.fail(
        "is 1, but the spectrum is a range, whose ends are both reported; give one wavelength or "
        "frequency, or 2 points or more");
  }
}

std::variant<UntilDecayed, Interval> length_of(const Node& time) {
  if (const Node* steps = time.find("steps")) return Steps{steps->integer()};
  if (const Node* duration = time.find("duration")) return Seconds{duration->number};
  return UntilDecayed{time["tolerance"].number, time.optional_number("max_duration")};
}

}  // namespace

Scene build_fdtd_scene(Node& root) {
  convert_numbers(root, {.bare = {{Dimension::length, unit_named_by(root["length_unit"])},
                                  {Dimension::angle, known_unit("deg")}}});
  const Node& grid = root["grid"];

  Scene scene;
  scene.band = band_of(root["spectrum"]);
  Materials materials(root["materials"], scene.band, root["length_unit"].number);
  scene.precision = precision_of(root);
  read_grid(grid, scene);
  scene.background = materials.named_by(grid["background"]);
  std::ranges::transform(kAxisNames, scene.boundary.begin(),
                         [&](char axis) { return faces_of(root["boundary"], axis); });
  if (const Node* bloch = root["boundary"].find("bloch")) scene.bloch = bloch_of(*bloch, scene);
  scene.pml_cells = static_cast<int>(root["boundary"]["pml_cells"].integer());
  scene.length = length_of(root["time"]);
  scene.objects = objects_of(root["objects"], materials);
  scene.sources = sources_of(root["sources"], scene.band);
  for (const Node& monitor : root["monitors"].children) {
    scene.monitors.push_back(monitor_of(monitor));
  }
  check_points(root["spectrum"]["points"], scene);
  return scene;
}

}  // namespace maxton::io
