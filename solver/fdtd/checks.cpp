#include "solver/fdtd/checks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/core/errors.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kLeastCellsPerWavelength = 4;
/// Rounding leaves static fields behind that never decay.
constexpr double kLeastSingleTolerance = 1e-6;
constexpr double kLeastDoubleTolerance = 1e-12;

void check_resolution(const Scene& scene, const Grid& grid) {
  const double cells = cells_per_wavelength(scene, grid);
  if (cells >= kLeastCellsPerWavelength * (1 - kSnapTolerance)) return;
  const double wavelength = shortest_wavelength(scene);
  throw SceneError("grid.spacing",
                   fmt::format("the shortest wavelength, {:.3g} m in \"{}\", spans only {:.4g} "
                               "cells, and waves need at least {}; use a spacing of {:.3g} m or "
                               "less, or narrow the spectrum",
                               wavelength, densest_material(scene).name, cells,
                               kLeastCellsPerWavelength, wavelength / 10));
}

bool loses_energy(const Scene& scene) {
  const auto is_open = [](const auto& sides) {
    return std::ranges::count(sides, Boundary::pml) > 0;
  };
  return std::ranges::any_of(scene.boundary, is_open) || scene.background.is_lossy() ||
         std::ranges::any_of(scene.objects, &Material::is_lossy, &Object::material);
}

void check_ending(const Scene& scene) {
  const auto* until = std::get_if<UntilDecayed>(&scene.length);
  if (until == nullptr) return;
  if (!loses_energy(scene)) {
    throw SceneError("time",
                     "the scene is closed and lossless, so its fields never decay; give it a "
                     "[time] table with steps or duration");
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
  return shortest_wavelength(scene) / grid.coarsest_spacing();
}

void check_scene(const Scene& scene, const Grid& grid) {
  check_resolution(scene, grid);
  check_ending(scene);
}

}  // namespace maxton::fdtd
