#include <algorithm>
#include <cmath>

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {
namespace {

/// Keeps a far or infinite position's cell within an int.
int cell_of(double index) {
  constexpr double kFar = 1e9;
  return static_cast<int>(std::floor(std::clamp(index, -kFar, kFar)));
}

/// Either the indices or the positions of a region's ends, and one edge cell's extent at each.
struct Scale {
  double low;
  double high;
  std::array<double, 2> edge;
};

/// Extends `within`, which maps the region from one scale to the other, over the whole line.
template <class Within>
double extend(const std::array<Boundary, 2>& sides, const Scale& from, const Scale& to,
              double value, const Within& within) {
  if (std::isnan(value) || (value >= from.low && value <= from.high)) return within(value);
  if (std::isinf(value)) return value;
  const int side = value < from.low ? 0 : 1;
  const double from_end = side == 0 ? from.low : from.high;
  const double to_end = side == 0 ? to.low : to.high;
  if (sides[side] == Boundary::pml) {
    return to_end + (value - from_end) / from.edge[side] * to.edge[side];
  }
  if (sides[1 - side] == Boundary::pml) {
    return 2 * to_end - extend(sides, from, to, 2 * from_end - value, within);
  }
  // Between two walls, every other image of the region is a mirrored one.
  const double images = std::floor((value - from.low) / (from.high - from.low));
  const double rest = std::clamp(value - images * (from.high - from.low), from.low, from.high);
  const bool mirrored = sides[0] != Boundary::periodic && std::fmod(images, 2) != 0;
  const double image =
      mirrored ? to.low + to.high - within(std::max(from.high - (rest - from.low), from.low))
               : within(rest);
  return image + images * (to.high - to.low);
}

Scale indices_of(const Range& region) {
  return {static_cast<double>(region.begin), static_cast<double>(region.end), {1, 1}};
}

Scale positions_of(const std::vector<double>& nodes) {
  return {nodes.front(), nodes.back(), {nodes[1] - nodes[0], nodes.back() - nodes.rbegin()[1]}};
}

}  // namespace

double Axis::graded_position(double index) const {
  return extend(sides, indices_of(region), positions_of(*nodes), index, [&](double inside) {
    const int cell = region.clamp(cell_of(inside));
    const double* ends = &(*nodes)[cell - region.begin];
    return std::lerp(ends[0], ends[1], inside - cell);
  });
}

double Axis::graded_index_at(double position) const {
  return extend(sides, positions_of(*nodes), indices_of(region), position, [&](double inside) {
    const auto above = std::upper_bound(nodes->begin() + 1, nodes->end() - 1, inside);
    const auto cell = static_cast<double>(region.begin + (above - nodes->begin()) - 1);
    return cell + (inside - above[-1]) / (above[0] - above[-1]);
  });
}

double Axis::graded_width(int cell) const {
  // Found by index, so that a cell's images have its width to the last bit.
  const int count = region.size();
  int index = cell - region.begin;
  while (index < 0 || index >= count) {
    const Boundary side = sides[index < 0 ? 0 : 1];
    if (side == Boundary::pml) {
      index = std::clamp(index, 0, count - 1);
    } else if (side == Boundary::periodic) {
      index = wrap(index, count);
    } else {
      index = (index < 0 ? 0 : 2 * count) - 1 - index;
    }
  }
  return (*nodes)[index + 1] - (*nodes)[index];
}

double Axis::width_at(double position) const {
  return is_uniform() ? finest : width(cell_of(index_at(position)));
}

double Axis::widest_within(double from, double to) const {
  if (is_uniform()) return finest;
  const Range touched{cell_of(index_at(from) + kSnapTolerance),
                      cell_of(index_at(to) - kSnapTolerance) + 1};
  const Range range = !periodic() ? touched & region : touched.size() >= cells ? region : touched;
  double widest = range.empty() ? width_at(from) : 0;
  for (int cell = range.begin; cell < range.end; ++cell) widest = std::max(widest, width(cell));
  return widest;
}

double Axis::difference_factor() const {
  return single() && phase != 0 ? std::sin(phase / 2) / (phase / 2) : 1;
}

bool Axis::holds(double position) const {
  const double index = index_at(position);
  return index >= region.begin - kSnapTolerance && index <= region.end + kSnapTolerance;
}

double Axis::nearest_node(double position, double origin) const {
  const double push =
      position < origin - kSnapTolerance * finest ? -kSnapTolerance : kSnapTolerance;
  return this->position(std::round(index_at(position) + push));
}

double Axis::node_width(int node) const {
  const bool on_wall = !periodic() && (node == 0 || node == cells);
  const double between_centres = (width(node - 1) + width(node)) / 2;
  return on_wall ? between_centres / 2 : between_centres;
}

bool Axis::is_shorted(int node) const {
  return !periodic() && (!live().contains(node) || (node == 0 && sides[0] != Boundary::pmc));
}

}  // namespace maxton::fdtd
