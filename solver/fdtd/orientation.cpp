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
  const Turn by{row_axis};
  by.cycle(grid.axes);
  by.cycle(scene.region.center);
  by.cycle(scene.region.size);
  by.cycle(scene.boundary);
  by.cycle(scene.bloch);
  if (scene.spacing) by.cycle(*scene.spacing);
  by.cycle(scene.mirrored);
  for (auto& [box, spacing] : scene.refinements) {
    by.cycle(box.center);
    by.cycle(box.size);
    by.cycle(spacing);
  }
  turn(scene.background, by);
  for (Object& object : scene.objects) turn(object, by);
  for (Source& source : scene.sources) turn(source, by);
  for (Monitor& monitor : scene.monitors) turn(monitor, by);
}

}  // namespace maxton::fdtd
