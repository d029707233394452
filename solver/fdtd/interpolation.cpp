#include "solver/fdtd/interpolation.hpp"

#include <cmath>

namespace maxton::fdtd {
namespace {

struct Neighbour {
  int index;
  double weight;
};

/// Brings an index beyond the grid back to the value that it mirrors or repeats.
Neighbour folded(const Axis& axis, Neighbour near, bool staggered) {
  if (axis.periodic()) return {wrap(near.index, axis.cells), near.weight};
  if (!staggered) return {near.index, axis.is_shorted(near.index) ? 0 : near.weight};
  const Range cells{0, axis.cells};
  if (cells.contains(near.index)) return near;
  // Normal E and tangential H are even about a PEC wall, and odd about a PMC wall.
  const bool odd = axis.sides[near.index < 0 ? 0 : 1] == Boundary::pmc;
  return {cells.clamp(near.index), odd ? -near.weight : near.weight};
}

std::array<Neighbour, 2> neighbours(const Axis& axis, double position, bool staggered) {
  double index = axis.index_at(position) - (staggered ? 0.5 : 0);
  if (std::abs(index - std::round(index)) <= kSnapTolerance) index = std::round(index);
  const int below = static_cast<int>(std::floor(index));
  return {folded(axis, {below, 1 - (index - below)}, staggered),
          folded(axis, {below + 1, index - below}, staggered)};
}

}  // namespace

std::map<YeeValue, double> interpolate(const Grid& grid, const Vec3& point, int component) {
  const auto along = [&](int axis) {
    return neighbours(grid.axes[axis], point[axis], is_staggered(component, axis));
  };
  std::map<YeeValue, double> weights;
  for (const Neighbour& x : along(0)) {
    for (const Neighbour& y : along(1)) {
      for (const Neighbour& z : along(2)) {
        weights[{{x.index, y.index, z.index}, component}] += x.weight * y.weight * z.weight;
      }
    }
  }
  std::erase_if(weights, [](const auto& entry) { return entry.second == 0; });
  return weights;
}

}  // namespace maxton::fdtd
