#include "solver/fdtd/grid.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/absorber.hpp"
#include "solver/fdtd/grading/axes.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kDefaultCellsPerWavelength = 20;

template <class Score>
const Material& pick_material(const Scene& scene, Score score) {
  const Material* best = &scene.background;
  const Material* last = best;
  for (const Object& object : scene.objects) {
    const Material& material = object.material;
    if (material.is_perfect_conductor() || material == *std::exchange(last, &material)) continue;
    if (best->is_perfect_conductor() || score(material) > score(*best)) best = &material;
  }
  return *best;
}

/// Half the highest wavenumber that the axis carries, or a bound on it.
double per_length(const Axis& axis) {
  if (axis.single()) return std::abs(axis.wavenumber()) / 2;
  if (axis.is_uniform()) return 1 / axis.finest;
  // By Gershgorin's theorem a lone narrow cell counts only together with its neighbours.
  double least = std::numeric_limits<double>::infinity();
  for (int node = axis.region.begin; node <= axis.region.end; ++node) {
    least = std::min(least, axis.width(node - 1) * axis.width(node));
  }
  return 1 / std::sqrt(least);
}

/// A difference across whole turns is zero, whatever the derivative is.
void require_differentiable(const Axis& axis) {
  constexpr double kLeastFactor = 0.01;
  if (std::abs(axis.difference_factor()) >= kLeastFactor) return;
  throw SceneError("grid.spacing",
                   fmt::format("one cell along {} cannot carry a phase of {:.4g} turns; refine the "
                               "spacing, or shrink grid.size along that axis",
                               kAxisNames[axis.stated], axis.phase / (2 * std::numbers::pi)));
}

}  // namespace

double Grid::finest_spacing() const { return std::ranges::min(axes, {}, &Axis::finest).finest; }

double Grid::coarsest_spacing() const {
  double coarsest = 0;
  for (const Axis& axis : axes) coarsest = std::max(coarsest, axis.single() ? 0 : axis.widest());
  return coarsest;
}

std::array<Axis, 3> Grid::stated_axes() const {
  std::array<Axis, 3> stated;
  for (const Axis& axis : axes) stated[axis.stated] = axis;
  return stated;
}

Index3 Grid::wrapped(Index3 cell) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (axes[axis].periodic()) cell[axis] = wrap(cell[axis], axes[axis].cells);
  }
  return cell;
}

Vec3 Grid::position(const Index3& cell, int component) const {
  Vec3 point;
  for (int axis = 0; axis < 3; ++axis) {
    point[axis] = axes[axis].position(cell[axis] + (is_staggered(component, axis) ? 0.5 : 0.0));
  }
  return point;
}

std::int64_t Grid::steps_for(double seconds) const {
  constexpr double kFarBeyondAnyRun = 1e18;
  return static_cast<std::int64_t>(
      std::clamp(std::ceil(seconds / time_step - kSnapTolerance), 1.0, kFarBeyondAnyRun));
}

std::string describe(const Grid& grid) {
  const auto [x, y, z] = grid.stated_axes();
  const auto widths = [](const Axis& axis) {
    return axis.is_uniform() ? fmt::format("{:.4g}", axis.finest)
                             : fmt::format("({:.3g} to {:.3g})", axis.finest, axis.widest());
  };
  return fmt::format("grid {} x {} x {}, spacing {} x {} x {} m", x.cells, y.cells, z.cells,
                     widths(x), widths(y), widths(z));
}

const Material& densest_material(const Scene& scene) {
  return pick_material(scene, [&](const Material& each) { return each.index(scene.band); });
}

double shortest_wavelength(const Scene& scene) {
  return kLightSpeed / scene.band.high / densest_material(scene).index(scene.band);
}

double uniform_spacing(const Scene& scene, std::optional<double> resolution) {
  // A region that is smaller than a wavelength still needs cells to show its shapes.
  return std::min(shortest_wavelength(scene), std::ranges::max(scene.region.size)) /
         resolution.value_or(kDefaultCellsPerWavelength);
}

Grid make_grid(const Scene& scene, double courant) {
  Grid grid{.axes = make_axes(scene)};
  const double fastest_wave = kLightSpeed / pick_material(scene, [](const Material& each) {
                                              return -each.front_index();
                                            }).front_index();
  if (std::ranges::all_of(grid.axes, &Axis::single)) {
    throw SceneError("grid.size",
                     "the grid is a single periodic cell; enlarge it, or refine grid.spacing");
  }
  add_absorber_leads(scene, grid);
  std::ranges::for_each(grid.axes, require_differentiable);
  const auto& [x, y, z] = grid.axes;
  grid.time_step = courant / fastest_wave / std::hypot(per_length(x), per_length(y), per_length(z));
  return grid;
}

}  // namespace maxton::fdtd
