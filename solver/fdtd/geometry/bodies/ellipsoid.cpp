#include "solver/fdtd/geometry/body.hpp"
#include "solver/fdtd/geometry/vectors.hpp"

namespace maxton::fdtd {

Body body_of(const Ellipsoid& ellipsoid, const Basis& basis) {
  Body body;
  const double least = std::ranges::min(ellipsoid.size) / 2;
  Vec3 reach{};
  if (std::isfinite(least)) body.curve = Quadric{.constant = -least / 2};
  for (int own = 0; own < 3; ++own) {
    const double radius = ellipsoid.size[own] / 2;
    const Vec3 part = vec::reach(basis[own], radius);
    for (int a = 0; a < 3; ++a) reach[a] = std::hypot(reach[a], part[a]);
    if (std::isinf(radius)) continue;
    body.curve->add_square(basis[own], least / radius / radius / 2);
    body.gauges.push_back({basis[own], 2 * radius, true});
    body.vary_along(basis[own]);
  }
  body.bounds = bounds_around({}, reach);
  return body;
}

Body body_of(const Sphere& sphere, const Basis& /*basis*/) {
  const double size = 2 * sphere.radius;
  return body_of(Ellipsoid{sphere.center, {size, size, size}}, kUpright);
}

}  // namespace maxton::fdtd
