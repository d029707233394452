#include "solver/fdtd/geometry/body.hpp"

#include "solver/fdtd/geometry/vectors.hpp"

namespace maxton::fdtd {

void Body::vary_along(const Vec3& direction) {
  for (int axis = 0; axis < 3; ++axis) varies[axis] = varies[axis] || direction[axis] != 0;
}

void Body::add_slab(const Vec3& normal, double width) {
  slabs.push_back({normal, width / 2});
  gauges.push_back({normal, width});
  vary_along(normal);
}

void Body::add_ends(const Vec3& direction, double length) {
  if (std::isinf(length)) return;
  if (const auto axis = vec::axis_along(direction)) {
    ends.low[*axis] = -length / 2;
    ends.high[*axis] = length / 2;
  } else {
    add_slab(direction, length);
  }
}

Body body_of(const Shape& shape) {
  return std::visit(
      [](const auto& each) {
        if constexpr (requires { each.basis; }) {
          return std::visit([&](const auto& inner) { return body_of(inner, each.basis); },
                            each.shape);
        } else {
          return body_of(each, kUpright);
        }
      },
      shape);
}

}  // namespace maxton::fdtd
