#include "solver/fdtd/grading/axes.hpp"

#include <fmt/core.h>

#include <cmath>

#include "solver/core/errors.hpp"
#include "solver/fdtd/grading/grading.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kMostCellsOnAnAxis = 1e6;
constexpr double kMostCells = 1e12;

void require_at_most(const Scene& scene, double cells, double limit, std::string_view where) {
  if (cells <= limit) return;
  throw SceneError(scene.spacing ? "grid.spacing" : "grid.size",
                   fmt::format("the grid would have {:.3g} cells {}, and the limit is {:.0e}; "
                               "check length_unit, {}{} or shrink grid.size",
                               cells, where, limit,
                               scene.spacing ? "widen the spacing" : "lower grid.resolution",
                               scene.refinements.empty() ? "" : ", coarsen grid.refine"));
}

Axis uniform_axis(const Scene& scene, int axis, double cells) {
  const double size = scene.region.size[axis];
  const auto& sides = scene.boundary[axis];
  const int before = sides[0] == Boundary::pml ? scene.pml_cells : 0;
  const int after = sides[1] == Boundary::pml ? scene.pml_cells : 0;
  require_at_most(scene, cells + before + after, kMostCellsOnAnAxis,
                  fmt::format("along {}", kAxisNames[axis]));
  const Range region{before, before + static_cast<int>(cells)};
  return {region.end + after,
          region,
          scene.region.center[axis] - size / 2,
          size / cells,
          sides,
          axis,
          scene.bloch[axis] * size};
}

Axis graded_axis(const Scene& scene, int axis, const AxisDemands& demands) {
  require_at_most(scene, demands.size_field().cells(), kMostCellsOnAnAxis,
                  fmt::format("along {}", kAxisNames[axis]));
  std::vector<double> nodes = lay_nodes(demands);
  Axis graded = uniform_axis(scene, axis, static_cast<double>(nodes.size() - 1));
  bool equal = true;
  double finest = graded.finest;
  for (int i = 1; i < std::ssize(nodes); ++i) {
    const double off = nodes[i] - graded.position(graded.region.begin + i);
    equal = equal && std::abs(off) < kSnapTolerance / 100 * graded.finest;
    finest = std::min(finest, nodes[i] - nodes[i - 1]);
  }
  if (equal) return graded;
  graded.finest = finest;
  graded.nodes = std::make_shared<const std::vector<double>>(std::move(nodes));
  return graded;
}

void require_refinements_in_region(const Scene& scene) {
  for (std::size_t i = 0; i < scene.refinements.size(); ++i) {
    const Box& box = scene.refinements[i].box;
    for (int a = 0; a < 3; ++a) {
      const double distance = std::abs(box.center[a] - scene.region.center[a]);
      const double reach = (box.size[a] + scene.region.size[a]) / 2 * (1 + kSnapTolerance);
      if (distance <= reach || scene.is_periodic(a)) continue;
      throw SceneError(fmt::format("grid.refine.{}.center", i),
                       fmt::format("the box lies outside the modelled region along {}; move it, "
                                   "check its length unit, or enlarge grid.size",
                                   kAxisNames[a]));
    }
  }
}

std::array<Axis, 3> lay_axes(const Scene& scene) {
  std::array<Axis, 3> axes;
  if (!scene.spacing && scene.layout == Layout::graded) {
    const std::array<AxisDemands, 3> demands = graded_demands(scene);
    for (int a = 0; a < 3; ++a) axes[a] = graded_axis(scene, a, demands[a]);
    return axes;
  }
  for (int a = 0; a < 3; ++a) {
    const double spacing =
        scene.spacing ? (*scene.spacing)[a] : uniform_spacing(scene, scene.resolution);
    const double cells = std::max(1.0, std::ceil(scene.region.size[a] / spacing - kSnapTolerance));
    const std::optional<AxisDemands> refined = refined_demands(scene, a, spacing);
    axes[a] = refined ? graded_axis(scene, a, *refined) : uniform_axis(scene, a, cells);
  }
  return axes;
}

}  // namespace

std::array<Axis, 3> make_axes(const Scene& scene) {
  require_refinements_in_region(scene);
  std::array<Axis, 3> axes = lay_axes(scene);
  require_at_most(scene, static_cast<double>(Grid{axes}.cells()), kMostCells, "in all");
  return axes;
}

}  // namespace maxton::fdtd
