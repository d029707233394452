#include <cmath>
#include <limits>

#include "solver/fdtd/geometry/vectors.hpp"
#include "solver/fdtd/scene/objects.hpp"

namespace maxton::fdtd {
namespace {

Basis basis_of(const Vec3& angles) {
  Basis basis = kUpright;
  for (Vec3& direction : basis) {
    for (int about = 0; about < 3; ++about) {
      double& one = direction[(about + 1) % 3];
      double& other = direction[(about + 2) % 3];
      const std::complex turned = std::complex(one, other) * std::polar(1.0, angles[about]);
      one = turned.real();
      other = turned.imag();
    }
    // Quarter turns must come out exact.
    constexpr double kRounding = 1e-9;
    for (double& part : direction) part = std::abs(part) < kRounding ? 0 : part;
    if (const auto axis = vec::axis_along(direction))
      direction[*axis] = std::round(direction[*axis]);
  }
  return basis;
}

/// For a box or an ellipsoid, whose infinite sizes may point anywhere.
template <class Sized>
  requires requires(Sized shape) { shape.size; }
Shape in_basis(const Sized& shape, const Basis& basis) {
  Sized upright = shape;
  upright.size.fill(std::numeric_limits<double>::infinity());
  for (int own = 0; own < 3; ++own) {
    if (std::isinf(shape.size[own])) continue;
    const auto axis = vec::axis_along(basis[own]);
    if (!axis) return Rotated{shape, basis};
    upright.size[*axis] = shape.size[own];
  }
  return upright;
}

Shape in_basis(const Sphere& sphere, const Basis& /*basis*/) { return sphere; }

Shape in_basis(Cylinder cylinder, const Basis& basis) {
  const auto axis = vec::axis_along(basis[cylinder.axis]);
  if (!axis) return Rotated{cylinder, basis};
  cylinder.axis = *axis;
  return cylinder;
}

Shape in_basis(Cone cone, const Basis& basis) {
  const auto axis = vec::axis_along(basis[cone.axis]);
  if (!axis) return Rotated{cone, basis};
  if (basis[cone.axis][*axis] < 0) std::ranges::reverse(cone.radii);
  cone.axis = *axis;
  return cone;
}

Shape in_basis(const Prism& prism, const Basis& basis) {
  if (basis == kUpright) return prism;
  const auto axis = vec::axis_along(basis[prism.axis]);
  if (!axis) return Rotated{prism, basis};
  std::vector<Vec2> vertices;
  for (const Vec2& vertex : prism.outline.vertices()) {
    const Vec3 offset = vec::across(basis, prism.axis, vertex);
    vertices.push_back({offset[(*axis + 1) % 3], offset[(*axis + 2) % 3]});
  }
  return Prism{prism.center, Polygon(vertices), prism.length, *axis};
}

}  // namespace

Shape rotated(const Upright& shape, const Vec3& angles) {
  return std::visit([&](const auto& each) { return in_basis(each, basis_of(angles)); }, shape);
}

}  // namespace maxton::fdtd
