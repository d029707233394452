#include "solver/fdtd/geometry/features.hpp"

#include "solver/fdtd/geometry/body.hpp"
#include "solver/fdtd/geometry/vectors.hpp"

namespace maxton::fdtd {
namespace {

/// All but the polyhedron's, from the centre.
Features features_along(const Body& body, int axis) {
  Features features;
  if (std::isfinite(body.ends.size(axis))) {
    features.faces = {body.ends.low[axis], body.ends.high[axis]};
    if (body.ends.size(axis) > 0) features.smallest = body.ends.size(axis);
  }
  bool curved = body.curve && body.curve->square[axis] != Vec3{};
  for (const auto& [normal, half_width] : body.slabs) {
    if (vec::axis_along(normal) == axis) {
      features.faces.insert(features.faces.end(), {-half_width, half_width});
    } else {
      curved = curved || normal[axis] != 0;
    }
  }
  if (curved) add_curved(features, body.bounds.low[axis], body.bounds.high[axis]);
  for (const auto& [direction, width, round] : body.gauges) {
    if (width == 0 || direction[axis] == 0) continue;
    features.smallest =
        std::min(features.smallest, (round ? width / 2 : width) / std::abs(direction[axis]));
  }
  return features;
}

}  // namespace

void add_curved(Features& features, double from, double to) {
  const auto [low, high] = features.curved.value_or(std::array{from, to});
  features.curved = {std::min(low, from), std::max(high, to)};
}

Bounds bounds_of(const Shape& shape) {
  const Bounds own = body_of(shape).bounds;
  const Vec3 center = center_of(shape);
  return {vec::sum(center, own.low), vec::sum(center, own.high)};
}

std::array<Features, 3> features_of(const Shape& shape) {
  const Body body = body_of(shape);
  std::array features = {features_along(body, 0), features_along(body, 1), features_along(body, 2)};
  if (body.polyhedron) body.polyhedron->add_features(features);
  const Vec3 center = center_of(shape);
  for (int axis = 0; axis < 3; ++axis) {
    auto& [faces, curved, smallest] = features[axis];
    for (double& face : faces) face += center[axis];
    std::ranges::sort(faces);
    faces.erase(std::unique(faces.begin(), faces.end()), faces.end());
    if (curved) curved = {center[axis] + (*curved)[0], center[axis] + (*curved)[1]};
  }
  return features;
}

}  // namespace maxton::fdtd
