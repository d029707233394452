#include "solver/fdtd/interpolation.hpp"

#include <cmath>

namespace maxton::fdtd {
namespace {

/// Finds the metal round a point, so that weights can be kept on the point's side of it.
class MetalNearby {
 public:
  MetalNearby(const Geometry& geometry, const Index3& cell)
      : geometry_(geometry),
        stack_(geometry.narrowed(geometry.everything(), grown(box_at(cell), 2))) {}

  /// Whether a value lies in metal or in its surface, and so stays zero.
  [[nodiscard]] bool holds(const YeeValue& value) const {
    if (value.component < kMagnetic) return is_metal(value.cell, value.component);
    const int one = (value.component + 1) % 3;
    const int other = (value.component + 2) % 3;
    return is_metal(value.cell, one) && is_metal(moved(value.cell, other, 1), one) &&
           is_metal(value.cell, other) && is_metal(moved(value.cell, one, 1), other);
  }

  /// Whether a sheet lies between a value and the one before it along an axis.
  [[nodiscard]] bool screens(const YeeValue& value, int axis) const {
    if (value.component >= kMagnetic) return is_metal(value.cell, 3 - axis - value.component % 3);
    int metal_edges = 0;
    for (const int across : {(axis + 1) % 3, (axis + 2) % 3}) {
      for (const int back : {0, -1})
        metal_edges += is_metal(moved(value.cell, across, back), across) ? 1 : 0;
    }
    // A wire has two edges at a node, and a sheet's rim three.
    return metal_edges > 2;
  }

 private:
  static Index3 moved(Index3 cell, int axis, int by) {
    cell[axis] += by;
    return cell;
  }

  [[nodiscard]] bool is_metal(const Index3& cell, int axis) const {
    return geometry_.metal_on_edge(stack_, cell, axis).has_value();
  }

  const Geometry& geometry_;
  Geometry::Stack stack_;
};

/// Normal E and tangential H jump at a metal's surface. Of two such values on either side of one,
/// the one on the point's side stands for both, as it does at a PEC wall.
int unscreened_index(const MetalNearby& metal, YeeValue value, int axis, int below, double index) {
  const int stated = value.cell[axis];
  value.cell[axis] = below;
  const bool below_is_metal = metal.holds(value);
  value.cell[axis] = below + 1;
  if (metal.holds(value) != below_is_metal) return below_is_metal ? below + 1 : below;
  const double past_middle = index - below - 1;
  const bool on_sheet = std::abs(past_middle) <= kSnapTolerance;
  if (below_is_metal || on_sheet || !metal.screens(value, axis)) return stated;
  return past_middle > 0 ? below + 1 : below;
}

}  // namespace

std::map<YeeValue, double> interpolate(const Grid& grid, const Geometry& geometry,
                                       const Vec3& point, int component) {
  Vec3 index;
  // The weight of the value above.
  Vec3 upper{};
  Index3 below;
  IndexBox corners;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    const double shift = is_staggered(component, a) ? 0.5 : 0;
    index[a] = axis.index_at(point[a]);
    below[a] = static_cast<int>(std::floor(index[a] - shift + kSnapTolerance));
    const double past = index[a] - shift - below[a];
    corners[a] = {below[a], below[a] + (past <= kSnapTolerance ? 1 : 2)};
    if (corners[a].size() == 1) continue;
    const double from = axis.position(below[a] + shift);
    upper[a] =
        axis.is_uniform() ? past : (point[a] - from) / (axis.position(below[a] + 1 + shift) - from);
  }
  const MetalNearby metal(geometry, below);
  std::map<YeeValue, double> weights;
  for_each_index(corners, [&](const Index3& corner) {
    YeeValue value{corner, component};
    double weight = 1;
    for (int a = 0; a < 3; ++a) {
      weight *= corner[a] == below[a] ? 1 - upper[a] : upper[a];
      if (is_staggered(component, a) && corners[a].size() == 2) {
        value.cell[a] = unscreened_index(metal, {corner, component}, a, below[a], index[a]);
      }
    }
    weights[value] += weight;
  });
  std::erase_if(weights, [](const auto& entry) { return entry.second == 0; });
  return weights;
}

std::map<YeeValue, std::complex<double>> weights_at(const Grid& grid, const Geometry& geometry,
                                                    const Vec3& point, int component) {
  std::map<YeeValue, std::complex<double>> weights;
  for (const auto& [corner, weight] : interpolate(grid, geometry, point, component)) {
    YeeValue value = corner;
    double phase = 0;
    for (int a = 0; a < 3; ++a) {
      const Axis& axis = grid.axes[a];
      if (!axis.single() || axis.flat()) continue;
      value.cell[a] = 0;
      phase += axis.wavenumber() * (point[a] - grid.position(value.cell, component)[a]);
    }
    weights[value] += weight * std::polar(1.0, phase);
  }
  return weights;
}

}  // namespace maxton::fdtd
