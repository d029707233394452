#include "solver/fdtd/geometry/solid.hpp"

namespace maxton::fdtd {

Solid::Solid(const Shape& shape, double slack) : center_(center_of(shape)), slack_(slack) {
  Body body = body_of(shape);
  // A slanted sheet needs some thickness, so that what rests on it does not cover it.
  for (Slab& slab : body.slabs) slab.half_width = std::max(slab.half_width, 4 * slack);
  faces_ = {vec::sum(center_, body.ends.low), vec::sum(center_, body.ends.high)};
  body_ = std::make_shared<const Body>(std::move(body));
  find_bounds();
}

void Solid::find_bounds() {
  bounds_ = faces_;
  for (int axis = 0; axis < 3; ++axis) {
    if (!body_->varies[axis]) continue;
    bounds_.low[axis] = center_[axis] + body_->bounds.low[axis];
    bounds_.high[axis] = center_[axis] + body_->bounds.high[axis];
  }
}

Solid Solid::with_faces(const Bounds& faces) const {
  Solid copy = *this;
  copy.faces_ = faces;
  copy.find_bounds();
  return copy;
}

Solid Solid::moved(int axis, double distance) const {
  Solid copy = *this;
  copy.center_[axis] += distance;
  copy.faces_.low[axis] += distance;
  copy.faces_.high[axis] += distance;
  copy.find_bounds();
  return copy;
}

double Solid::thickness() const {
  double least = 2 * std::ranges::min(bounds_.half_sizes());
  for (const Gauge& gauge : body_->gauges) least = std::min(least, gauge.width);
  return least;
}

bool Solid::is_plain() const {
  return body_->slabs.empty() && !body_->polyhedron &&
         (!body_->curve || body_->curve->is_upright());
}

bool Solid::flat_faces_hold(const Vec3& point, const Bounds& faces) const {
  if (!faces.meets({point, point})) return false;
  const Vec3 offset = vec::difference(point, center_);
  for (const auto& [normal, half_width] : body_->slabs) {
    if (std::abs(vec::dot(normal, offset)) > half_width) return false;
  }
  return !body_->polyhedron || body_->polyhedron->contains(offset);
}

bool Solid::contains(const Vec3& point, const Bounds& faces) const {
  return flat_faces_hold(point, faces) &&
         (!body_->curve || body_->curve->at(vec::difference(point, center_)) <= 0);
}

Bounds Solid::core_of(const Bounds& box) const {
  Vec3 half = box.half_sizes();
  for (double& each : half) each = std::max(each - slack_, 0.0);
  return bounds_around(vec::difference(box.center(), center_), half);
}

Overlap Solid::overlap(const Bounds& box) const {
  bool cut = false;
  for (int a = 0; a < 3; ++a) {
    if (bounds_.low[a] >= box.high[a] - slack_ || bounds_.high[a] <= box.low[a] + slack_)
      return Overlap::none;
    cut = cut || passes_through(faces_.low[a], box, a) || passes_through(faces_.high[a], box, a);
  }
  const Vec3 offset = vec::difference(box.center(), center_);
  for (const auto& [normal, half_width] : body_->slabs) {
    const double height = std::abs(vec::dot(normal, offset)) - half_width;
    const double spread = vec::dot(vec::magnitudes(normal), box.half_sizes());
    if (height - spread >= -slack_) return Overlap::none;
    cut = cut || height + spread > slack_;
  }
  if (body_->curve) {
    const auto [least, most] = curve_on(box).range();
    if (least >= -slack_) return Overlap::none;
    cut = cut || most > slack_;
  }
  if (body_->polyhedron) {
    Cuts planes;
    body_->polyhedron->add_planes(core_of(box), 1, planes);
    if (planes.empty() && !body_->polyhedron->contains(offset)) return Overlap::none;
    cut = cut || !planes.empty();
  }
  return cut ? Overlap::partial : Overlap::full;
}

void Solid::add_planes(const Bounds& box, Cuts& planes) const {
  const std::size_t first = planes.size();
  for (int axis = 0; axis < 3; ++axis) {
    for (const double face : {faces_.low[axis], faces_.high[axis]}) {
      if (passes_through(face, box, axis)) planes.push_back({kUpright[axis], face - center_[axis]});
    }
  }
  for (const auto& [normal, half_width] : body_->slabs) {
    planes.push_back({normal, half_width});
    planes.push_back({normal, -half_width});
  }
  if (body_->polyhedron)
    body_->polyhedron->add_planes(core_of(box), planes.size() + 4 * kMostPlanes, planes);
  for (std::size_t i = first; i < planes.size(); ++i) {
    planes[i] = {vec::scaled(planes[i].normal, box.half_sizes()),
                 -planes[i].height_of(vec::difference(box.center(), center_))};
  }
}

Quadric Solid::curve_on(const Bounds& box) const {
  return body_->curve->on_cube(vec::difference(box.center(), center_), box.half_sizes());
}

}  // namespace maxton::fdtd
