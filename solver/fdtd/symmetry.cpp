#include "solver/fdtd/symmetry.hpp"

#include <fmt/core.h>

#include "solver/core/errors.hpp"
#include "solver/fdtd/mirror/objects.hpp"
#include "solver/fdtd/mirror/parity.hpp"

namespace maxton::fdtd {
namespace {

void require_symmetric_axis(const Axis& axis) {
  const char name = kAxisNames[axis.stated];
  const auto refuse = [&](const std::string& why, const std::string& fix) {
    throw SceneError("grid.symmetry",
                     fmt::format("{}; {}, or take \"{}\" out of grid.symmetry", why, fix, name));
  };
  if (axis.sides[0] != axis.sides[1]) {
    refuse(fmt::format("the two sides along {} differ", name),
           fmt::format("make boundary.{0}_min and {0}_max the same", name));
  }
  if (axis.phase != 0) {
    refuse(fmt::format("a Bloch phase along {} has no mirror image", name),
           "turn the wavevector, or the tilted wave, into the mirror plane");
  }
  if (const int cells = axis.region.size(); cells % 2 != 0 && !axis.single()) {
    refuse(fmt::format("the mirror must lie on a grid plane, but the region has an odd number of "
                       "cells along {}, {}",
                       name, cells),
           fmt::format("use a spacing of {:.7g} m there",
                       (axis.high() - axis.low) / (cells + 1) * (1 + 1e-6)));
  }
}

Axis lower_half(Axis axis, Boundary mirror) {
  axis.cells /= 2;
  axis.region.end = axis.cells;
  // A field that repeats has the same parity about the period's ends as about its middle.
  axis.sides = {axis.periodic() ? mirror : axis.sides[0], mirror};
  if (!axis.is_uniform()) {
    axis.nodes = std::make_shared<const std::vector<double>>(
        axis.nodes->begin(), axis.nodes->begin() + axis.region.size() + 1);
  }
  return axis;
}

}  // namespace

Grid stepped_part(const Scene& scene, const Grid& grid, const Media& media,
                  const Sources& sources) {
  Grid part = grid;
  IndexBox unchecked = {grid.axes[0].region, grid.axes[1].region, grid.axes[2].region};
  std::optional<DrivePattern> drive;
  for (int a = 0; a < 3; ++a) {
    if (!scene.mirrored[a]) continue;
    require_symmetric_axis(grid.axes[a]);
    if (grid.axes[a].single()) continue;
    unchecked[a].end = grid.axes[a].cells / 2;
    require_mirrored_objects(scene, grid, media.geometry(), unchecked, a);
    if (!drive) drive.emplace(scene, grid, sources);
    part.axes[a] = lower_half(grid.axes[a], drive->wall_across(a));
  }
  return part;
}

}  // namespace maxton::fdtd
