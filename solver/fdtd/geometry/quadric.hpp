#pragma once

#include "solver/fdtd/geometry/cube.hpp"

namespace maxton::fdtd {

/// xᵀ square x + linear · x + constant. It is negative inside a curved surface, and close to it is
/// about the distance from it.
struct Quadric {
  std::array<Vec3, 3> square{};
  Vec3 linear{};
  double constant = 0;

  /// Adds weight (direction · x)².
  void add_square(const Vec3& direction, double weight);
  [[nodiscard]] double at(const Vec3& point) const {
    return vec::dot(point, vec::sum(vec::times(square, point), linear)) + constant;
  }
  [[nodiscard]] bool is_upright() const {
    return square[0][1] == 0 && square[0][2] == 0 && square[1][2] == 0;
  }
  /// The same function over a box, in the coordinates of the cube.
  [[nodiscard]] Quadric on_cube(const Vec3& center, const Vec3& half_sizes) const;

  // These are about the cube.
  /// Bounds on its values, which are exact if it is upright.
  [[nodiscard]] std::array<double, 2> range() const;
  /// The plane that cuts off the same volume as the surface, to second order in the curvature, and
  /// has its mean normal.
  [[nodiscard]] Cut flattened() const;
  /// About how far the surface strays from flat, as a share of the cube.
  [[nodiscard]] double bend() const;
  /// About how far off that plane's share of the volume may be; infinite if it is no use at all.
  [[nodiscard]] double flattening_error() const;
};

}  // namespace maxton::fdtd
