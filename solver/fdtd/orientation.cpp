#include "solver/fdtd/orientation.hpp"

#include <algorithm>

#include "solver/fdtd/stepping/bricks.hpp"

namespace maxton::fdtd {
namespace {

/// The share of a row's work that is spent on its own cells.
double row_efficiency(const Axis& axis) {
  // A periodic row has a vector of halo at each end. Any row costs about a vector to start.
  const int overhead = (axis.periodic() ? 3 : 1) * kBrickWidth;
  return static_cast<double>(axis.cells) / (round_up(axis.cells, kBrickWidth) + overhead);
}

}  // namespace

int choose_row_axis(const Grid& grid) {
  constexpr double kWorthTurning = 1.25;
  // Threads share the next axis, so of two equal rows take the one with more rows beside it.
  const auto merit = [&](int a) {
    return std::pair(row_efficiency(grid.axes[a]), grid.axes[(a + 1) % 3].cells);
  };
  const int best = merit(1) > merit(2) ? 1 : 2;
  return merit(best).first > kWorthTurning * merit(0).first ? best : 0;
}

void turn(Scene& scene, Grid& grid, int row_axis) {
  const auto cycle = [&](auto& three) { std::ranges::rotate(three, three.begin() + row_axis); };
  const auto rename = [&](int& axis) { axis = wrap(axis - row_axis, 3); };
  cycle(grid.axes);
  cycle(scene.region.center);
  cycle(scene.region.size);
  cycle(scene.boundary);
  if (scene.spacing) cycle(*scene.spacing);
  for (Object& object : scene.objects) {
    std::visit([&](auto& shape) { cycle(shape.center); }, object.shape);
    if (auto* box = std::get_if<Box>(&object.shape)) cycle(box->size);
    if (auto* cylinder = std::get_if<Cylinder>(&object.shape)) rename(cylinder->axis);
  }
  for (Dipole& dipole : scene.sources) {
    cycle(dipole.position);
    rename(dipole.axis);
  }
  for (Monitor& monitor : scene.monitors) {
    if (auto* probe = std::get_if<Probe>(&monitor)) cycle(probe->position);
    if (auto* snapshot = std::get_if<Snapshot>(&monitor)) {
      if (snapshot->center) cycle(*snapshot->center);
      if (snapshot->size) cycle(*snapshot->size);
      cycle(snapshot->stride);
    }
  }
}

}  // namespace maxton::fdtd
