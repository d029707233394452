#pragma once

#include <cmath>
#include <optional>

#include "solver/core/vec3.hpp"

namespace maxton::fdtd::vec {

inline Vec3 sum(const Vec3& a, const Vec3& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
inline Vec3 difference(const Vec3& a, const Vec3& b) {
  return {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
}
inline Vec3 scaled(const Vec3& v, double by) { return {v[0] * by, v[1] * by, v[2] * by}; }
inline Vec3 scaled(const Vec3& v, const Vec3& by) {
  return {v[0] * by[0], v[1] * by[1], v[2] * by[2]};
}
inline Vec3 magnitudes(const Vec3& v) { return {std::abs(v[0]), std::abs(v[1]), std::abs(v[2])}; }
inline double total(const Vec3& v) { return v[0] + v[1] + v[2]; }
inline double dot(const Vec3& a, const Vec3& b) { return total(scaled(a, b)); }
inline Vec3 times(const std::array<Vec3, 3>& matrix, const Vec3& v) {
  return {dot(matrix[0], v), dot(matrix[1], v), dot(matrix[2], v)};
}

/// The axis that a direction lies exactly along, either way.
inline std::optional<int> axis_along(const Vec3& direction) {
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[(axis + 1) % 3] == 0 && direction[(axis + 2) % 3] == 0) return axis;
  }
  return std::nullopt;
}

/// The vector with given parts along the two directions of a basis that follow one.
inline Vec3 across(const std::array<Vec3, 3>& basis, int axis, const std::array<double, 2>& parts) {
  return sum(scaled(basis[(axis + 1) % 3], parts[0]), scaled(basis[(axis + 2) % 3], parts[1]));
}

/// How far a stretch in some direction, which may be infinite, reaches along each axis.
inline Vec3 reach(const Vec3& direction, double length) {
  Vec3 reach;
  for (int a = 0; a < 3; ++a) reach[a] = direction[a] == 0 ? 0 : std::abs(direction[a]) * length;
  return reach;
}

}  // namespace maxton::fdtd::vec
