#include "solver/fdtd/checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/core/errors.hpp"
#include "solver/fdtd/grading/outline.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kLeastCellsPerWavelength = 4;
/// Rounding leaves static fields behind that never decay.
constexpr double kLeastSingleTolerance = 1e-6;
constexpr double kLeastDoubleTolerance = 1e-12;

/// A material's shortest wavelength, against the widest cells where it lies.
struct Sampling {
  const Material* material = nullptr;
  double wavelength = Optics::kNone;
  double cells = Optics::kNone;
};

Sampling worst_sampling(const Scene& scene, const Grid& grid) {
  OpticsCache optics(scene.band);
  Sampling worst;
  const auto consider = [&](const Material& material, const Bounds& bounds) {
    const double wavelength = optics(material).wavelength;
    for (int a = 0; a < 3 && std::isfinite(wavelength); ++a) {
      const Axis& axis = grid.axes[a];
      if (axis.single()) continue;
      const double cells = wavelength / axis.widest_within(bounds.low[a], bounds.high[a]);
      if (cells < worst.cells) worst = {&material, wavelength, cells};
    }
  };
  consider(scene.background, bounds_of_region(scene));
  for (const Object& object : scene.objects) consider(object.material, bounds_of(object.shape));
  if (worst.material != nullptr) return worst;
  // Waves travel in none of the materials, but the fields still change over a wavelength.
  const double wavelength = shortest_wavelength(scene);
  return {&densest_material(scene), wavelength, wavelength / grid.coarsest_spacing()};
}

void check_resolution(const Scene& scene, const Grid& grid) {
  const auto [material, wavelength, cells] = worst_sampling(scene, grid);
  if (cells >= kLeastCellsPerWavelength * (1 - kSnapTolerance)) return;
  if (!scene.spacing && scene.layout == Layout::graded) return;
  throw SceneError(
      "grid.spacing",
      fmt::format("the shortest wavelength, {:.3g} m in \"{}\", spans only {:.4g} "
                  "cells, and waves need at least {}; use a spacing of {:.3g} m or "
                  "less, or narrow the spectrum",
                  wavelength, material->name, cells, kLeastCellsPerWavelength, wavelength / 10));
}

void check_ending(const Scene& scene) {
  const auto* until = std::get_if<UntilDecayed>(&scene.length);
  if (until == nullptr) return;
  const auto ends_by_fit = [](const Monitor& each) {
    return std::holds_alternative<Resonances>(each);
  };
  if (!loses_energy(scene) && std::ranges::none_of(scene.monitors, ends_by_fit)) {
    throw SceneError("time",
                     "the scene is closed and lossless, so its fields never decay; give it a "
                     "[time] table with steps or duration, or a resonances monitor");
  }
  const bool single = scene.precision == Precision::float32;
  const double least = single ? kLeastSingleTolerance : kLeastDoubleTolerance;
  if (until->tolerance < least) {
    throw SceneError("time.tolerance",
                     fmt::format("rounding keeps the fields from decaying below {:g}; raise it{}",
                                 least, single ? ", or set precision = \"double\"" : ""));
  }
}

}  // namespace

bool loses_energy(const Scene& scene) {
  const auto is_open = [](const auto& sides) {
    return std::ranges::count(sides, Boundary::pml) > 0;
  };
  return std::ranges::any_of(scene.boundary, is_open) || scene.background.is_lossy() ||
         std::ranges::any_of(scene.objects, &Material::is_lossy, &Object::material);
}

void require_in_region(const Grid& grid, const Vec3& point, const std::string& key) {
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    if (axis.holds(point[a])) continue;
    throw SceneError(key, fmt::format("{} = {:.6g} m lies outside the modelled region, which spans "
                                      "{:.6g} to {:.6g} m; move it inside, or enlarge grid.size",
                                      kAxisNames[axis.stated], point[a], axis.low, axis.high()));
  }
}

double cells_per_wavelength(const Scene& scene, const Grid& grid) {
  return worst_sampling(scene, grid).cells;
}

void check_scene(const Scene& scene, const Grid& grid) {
  check_resolution(scene, grid);
  check_ending(scene);
}

}  // namespace maxton::fdtd
