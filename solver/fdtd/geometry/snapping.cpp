#include "solver/fdtd/geometry/snapping.hpp"

#include <numbers>

namespace maxton::fdtd {
namespace {

double cells_across(const Bounds& bounds, const Grid& grid, int axis) {
  return grid.axes[axis].index_at(bounds.high[axis]) - grid.axes[axis].index_at(bounds.low[axis]);
}

/// Whether a round solid is so thin along an axis that it could pass between the grid lines.
bool is_rod(const Solid& solid, const Grid& grid, int axis) {
  return solid.is_plain() && solid.body().varies[axis] &&
         cells_across(solid.bounds(), grid, axis) < std::numbers::sqrt2;
}

}  // namespace

bool is_thin(const Bounds& bounds, const Grid& grid, int axis) {
  return cells_across(bounds, grid, axis) < 1 - kSnapTolerance;
}

double least_thickness(const Vec3& normal, const Bounds& bounds, const Grid& grid) {
  Vec3 rises{};
  for (int a = 0; a < 3; ++a) {
    if (normal[a] != 0)
      rises[a] = std::abs(normal[a]) * grid.axes[a].widest_within(bounds.low[a], bounds.high[a]);
  }
  return (vec::total(rises) - std::ranges::min(rises)) * (1 - kSnapTolerance);
}

bool is_thick(const Solid& solid, const Grid& grid) {
  for (int a = 0; a < 3; ++a) {
    if (is_thin(solid.bounds(), grid, a) || is_rod(solid, grid, a)) return false;
  }
  return solid.is_plain() || std::ranges::all_of(solid.body().gauges, [&](const Gauge& gauge) {
           return gauge.width >= (gauge.round ? std::numbers::sqrt2 : 1) *
                                     least_thickness(gauge.direction, solid.bounds(), grid);
         });
}

Solid snap(Solid solid, const Grid& grid, bool opaque) {
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    const double region_center = (axis.low + axis.high()) / 2;
    Bounds faces = solid.faces();
    double& low = faces.low[a];
    double& high = faces.high[a];
    const Bounds& bounds = solid.bounds();
    const double center = std::isinf(bounds.size(a)) ? region_center : bounds.center(a);
    if (opaque && is_rod(solid, grid, a)) {
      solid = solid.moved(a, axis.nearest_node(center, region_center) - center);
      continue;
    }
    if (!is_thin(faces, grid, a)) {
      low = axis.nearest_node(low, center);
      high = axis.nearest_node(high, center);
    } else if (opaque || faces.size(a) == 0) {
      // A sheet must hold its grid plane.
      const double plane = axis.nearest_node(center, region_center);
      low = plane - 2 * kSnapTolerance * axis.finest;
      high = plane + 2 * kSnapTolerance * axis.finest;
    } else {
      // A narrow gap in metal stays open, one cell wide.
      const auto half_a_cell_below = [&](double position) {
        return axis.position(axis.index_at(position) - 0.5);
      };
      low = axis.nearest_node(half_a_cell_below(center), half_a_cell_below(region_center));
      high = axis.position(std::round(axis.index_at(low)) + 1);
    }
    solid = solid.with_faces(faces);
  }
  return solid;
}

bool holds_an_edge(const Solid& snapped, const Grid& grid) {
  const Bounds& bounds = snapped.bounds();
  IndexBox nearby;
  bool found = false;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    const double low = std::max(bounds.low[a], axis.low);
    const double high = std::min(bounds.high[a], axis.high());
    const int cell = static_cast<int>(std::floor(axis.index_at((low + high) / 2)));
    nearby[a] = Range{cell, cell + 1}.grown(1);
    found = found || std::round(axis.index_at(low)) != std::round(axis.index_at(high));
  }
  // Any other holds the edges whose dual faces it meets, so it need only leave one node's cell.
  if (!snapped.is_plain()) return found;
  // A plain solid is convex, so if it holds any edge's midpoint, it holds one near its centre.
  found = false;
  for_each_index(nearby, [&](const Index3& cell) {
    for (int c = 0; c < 3; ++c)
      found = found || snapped.contains(grid.position(cell, kElectric + c));
  });
  return found;
}

}  // namespace maxton::fdtd
