#include "solver/fdtd/geometry/cube.hpp"

#include <algorithm>

namespace maxton::fdtd {
namespace {

constexpr std::array kNext = {1, 2, 0};
constexpr std::array kLast = {2, 0, 1};

}  // namespace

int Cut::main_axis() const {
  const Vec3 sizes = vec::magnitudes(normal);
  return static_cast<int>(std::ranges::max_element(sizes) - sizes.begin());
}

template <class Depth>
Facet Facet::where_positive(const Depth& depth_of) const {
  Facet kept;
  if (empty()) return kept;
  const Vec3* from = &corners_[size_ - 1];
  double before = depth_of(*from);
  for (int i = 0; i < size_; ++i) {
    const Vec3& to = corners_[i];
    const double depth = depth_of(to);
    if (depth * before < 0) {
      kept.add(vec::sum(*from, vec::scaled(vec::difference(to, *from), before / (before - depth))));
    }
    if (depth >= 0) kept.add(to);
    from = &to;
    before = depth;
  }
  return kept;
}

Facet Facet::top(int axis) {
  Facet facet;
  facet.size_ = 4;
  for (int i = 0; i < 4; ++i) {
    facet.corners_[i][axis] = 1;
    facet.corners_[i][kNext[axis]] = i == 0 || i == 3 ? -1 : 1;
    facet.corners_[i][kLast[axis]] = i < 2 ? -1 : 1;
  }
  return facet;
}

Facet Facet::section(const Cut& plane) {
  const int axis = plane.main_axis();
  const double per_height = 1 / plane.normal[axis];
  Facet facet = top(axis);
  for (int i = 0; i < 4; ++i)
    facet.corners_[i][axis] -= plane.height_of(facet.corners_[i]) * per_height;
  return facet.where_positive([&](const Vec3& point) { return 1 - point[axis]; })
      .where_positive([&](const Vec3& point) { return 1 + point[axis]; });
}

Facet Facet::part(const Cut& plane, int side) const {
  return where_positive([&](const Vec3& point) { return side * plane.height_of(point); });
}

double Facet::fan_blade(int axis, int corner) const {
  const auto run = [&](int to, int along) { return corners_[to][along] - corners_[0][along]; };
  return std::abs(run(corner - 1, kNext[axis]) * run(corner, kLast[axis]) -
                  run(corner - 1, kLast[axis]) * run(corner, kNext[axis]));
}

Facet::Measure Facet::measure(int axis) const {
  double blades = 0;
  Vec3 moment{};
  for (int i = 2; i < size_; ++i) {
    const double blade = fan_blade(axis, i);
    blades += blade;
    moment = vec::sum(
        moment, vec::scaled(vec::sum(corners_[0], vec::sum(corners_[i - 1], corners_[i])), blade));
  }
  if (blades == 0) return {};
  return {blades / 2, vec::scaled(moment, 1 / (3 * blades))};
}

double Facet::spread(int axis, const Vec3& centroid, const std::array<Vec3, 3>& matrix) const {
  const auto midway = [&](int one, int other) {
    const Vec3 offset =
        vec::difference(vec::scaled(vec::sum(corners_[one], corners_[other]), 0.5), centroid);
    return vec::dot(offset, vec::times(matrix, offset));
  };
  // The middles of a triangle's sides give the mean of a quadratic exactly.
  double blades = 0;
  double sum = 0;
  double before = midway(0, 1);
  for (int i = 2; i < size_; ++i) {
    const double blade = fan_blade(axis, i);
    const double after = midway(0, i);
    blades += blade;
    sum += blade * (before + midway(i - 1, i) + after);
    before = after;
  }
  return sum / (3 * blades);
}

}  // namespace maxton::fdtd
