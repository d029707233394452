#include "solver/fdtd/geometry/solid.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace maxton::fdtd {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

double squared_norm(const Vec3& v) { return v[0] * v[0] + v[1] * v[1] + v[2] * v[2]; }

Vec3 center_of(const Bounds& box) { return {box.center(0), box.center(1), box.center(2)}; }

}  // namespace

Solid::Solid(const Shape& shape, double slack) : radius_(kInfinity), slack_(slack) {
  Vec3 size = {kInfinity, kInfinity, kInfinity};
  center_ = std::visit([](const auto& each) { return each.center; }, shape);
  if (const auto* box = std::get_if<Box>(&shape)) {
    size = box->size;
  } else if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    radius_ = sphere->radius;
    round_.fill(true);
  } else {
    const auto& cylinder = std::get<Cylinder>(shape);
    radius_ = cylinder.radius;
    round_.fill(true);
    round_[cylinder.axis] = false;
    size[cylinder.axis] = cylinder.length;
  }
  for (int axis = 0; axis < 3; ++axis) {
    faces_.low[axis] = center_[axis] - size[axis] / 2;
    faces_.high[axis] = center_[axis] + size[axis] / 2;
  }
}

Solid Solid::with_faces(const Bounds& faces) const {
  Solid copy = *this;
  copy.faces_ = faces;
  return copy;
}

Solid Solid::moved(int axis, double distance) const {
  Solid copy = *this;
  copy.center_[axis] += distance;
  copy.faces_.low[axis] += distance;
  copy.faces_.high[axis] += distance;
  return copy;
}

Bounds Solid::bounds() const {
  Bounds bounds = faces_;
  for (int axis = 0; axis < 3; ++axis) {
    if (!round_[axis]) continue;
    bounds.low[axis] = center_[axis] - radius_;
    bounds.high[axis] = center_[axis] + radius_;
  }
  return bounds;
}

double Solid::thickness() const {
  const Bounds all = bounds();
  return std::min({all.size(0), all.size(1), all.size(2)});
}

Vec3 Solid::radial(const Vec3& point) const {
  Vec3 offset;
  for (int axis = 0; axis < 3; ++axis)
    offset[axis] = round_[axis] ? point[axis] - center_[axis] : 0;
  return offset;
}

bool Solid::contains(const Vec3& point) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (point[axis] < faces_.low[axis] || point[axis] > faces_.high[axis]) return false;
  }
  return squared_norm(radial(point)) <= radius_ * radius_;
}

Overlap Solid::round_overlap(const Bounds& box) const {
  const Vec3 low = radial(box.low);
  const Vec3 high = radial(box.high);
  Vec3 nearest;
  Vec3 farthest;
  for (int axis = 0; axis < 3; ++axis) {
    nearest[axis] = std::clamp(0.0, low[axis], high[axis]);
    farthest[axis] = std::max(-low[axis], high[axis]);
  }
  if (squared_norm(nearest) >= radius_ * radius_) return Overlap::none;
  return squared_norm(farthest) <= radius_ * radius_ ? Overlap::full : Overlap::partial;
}

Overlap Solid::overlap(const Bounds& box) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (faces_.low[axis] >= box.high[axis] - slack_) return Overlap::none;
    if (faces_.high[axis] <= box.low[axis] + slack_) return Overlap::none;
  }
  const Overlap round = round_overlap(box);
  return round == Overlap::full && cut_through(box) ? Overlap::partial : round;
}

std::optional<Cut> Solid::cut_through(const Bounds& box, int axis) const {
  for (const double face : {faces_.low[axis], faces_.high[axis]}) {
    if (face > box.low[axis] + slack_ && face < box.high[axis] - slack_) return Cut{axis, face};
  }
  return std::nullopt;
}

std::optional<Cut> Solid::cut_through(const Bounds& box) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (const auto cut = cut_through(box, axis)) return cut;
  }
  return std::nullopt;
}

double Solid::speck_share(const Bounds& box) const {
  const Bounds around = bounds();
  double share = std::numbers::pi / (std::ranges::count(round_, true) == 3 ? 6 : 4);
  for (int axis = 0; axis < 3; ++axis) {
    const double common =
        std::min(box.high[axis], around.high[axis]) - std::max(box.low[axis], around.low[axis]);
    if (round_[axis]) share *= std::max(common, 0.0) / box.size(axis);
  }
  return share;
}

double Solid::round_share(const Bounds& box) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (round_[axis] && radius_ < box.size(axis) / 2) return speck_share(box);
  }
  const Vec3 offset = radial(center_of(box));
  const double distance = std::sqrt(squared_norm(offset));
  if (distance == 0) return 1;
  // The surface is nearly flat here. The share then rises evenly over the box's width along the
  // normal, and the sag of the surface across the box moves it inwards.
  double squared_width = 0;
  double squared_breadth = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (!round_[axis]) continue;
    const double size = box.size(axis);
    const double along = size * offset[axis] / distance;
    squared_width += along * along;
    squared_breadth += size * size - along * along;
  }
  const double sag = squared_breadth / (24 * radius_);
  return std::clamp(0.5 + (radius_ - sag - distance) / std::sqrt(squared_width), 0.0, 1.0);
}

void Solid::add_normals(const Bounds& box, std::array<Vec3, 3>& sum) const {
  const Vec3 offset = radial(center_of(box));
  const double squared_distance = squared_norm(offset);
  const bool curved = squared_distance > 0 && round_overlap(box) == Overlap::partial;
  for (int axis = 0; axis < 3; ++axis) {
    if (cut_through(box, axis)) sum[axis][axis] += 1;
    for (int other = 0; curved && other < 3; ++other) {
      sum[axis][other] += offset[axis] * offset[other] / squared_distance;
    }
  }
}

}  // namespace maxton::fdtd
