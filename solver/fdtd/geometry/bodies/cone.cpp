#include "solver/fdtd/geometry/body.hpp"
#include "solver/fdtd/geometry/vectors.hpp"

namespace maxton::fdtd {

Body body_of(const Cone& cone, const Basis& basis) {
  const Vec3& along = basis[cone.axis];
  const double middle = (cone.radii[0] + cone.radii[1]) / 2;
  Body body;
  // r² - (middle + slope z)², over the diameter.
  Quadric& curve = body.curve.emplace(Quadric{.constant = -middle / 2});
  Vec3 rim{};
  for (const int own : {(cone.axis + 1) % 3, (cone.axis + 2) % 3}) {
    curve.add_square(basis[own], 0.5 / middle);
    body.gauges.push_back({basis[own], 2 * middle, true});
    body.vary_along(basis[own]);
    for (int a = 0; a < 3; ++a) rim[a] = std::hypot(rim[a], basis[own][a]);
  }
  if (cone.radii[0] == cone.radii[1]) {
    body.add_ends(along, cone.length);
    body.bounds =
        bounds_around({}, vec::sum(vec::scaled(rim, middle), vec::reach(along, cone.length / 2)));
    return body;
  }
  const double slope = (cone.radii[1] - cone.radii[0]) / cone.length;
  curve.add_square(along, -0.5 * slope * slope / middle);
  curve.linear = vec::scaled(along, -slope);
  body.add_slab(along, cone.length);
  body.bounds = kNowhere;
  for (int end = 0; end < 2; ++end) {
    body.bounds.include(bounds_around(vec::scaled(along, (end - 0.5) * cone.length),
                                      vec::scaled(rim, cone.radii[end])));
  }
  return body;
}

Body body_of(const Cylinder& cylinder, const Basis& basis) {
  return body_of(
      Cone{cylinder.center, {cylinder.radius, cylinder.radius}, cylinder.length, cylinder.axis},
      basis);
}

}  // namespace maxton::fdtd
