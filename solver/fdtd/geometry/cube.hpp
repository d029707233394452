#pragma once

// Plane cuts through the cube from -1 to 1, which stands for any box, a flat one too.

#include "solver/fdtd/geometry/vectors.hpp"

namespace maxton::fdtd {

/// A plane with two sides.
struct Cut {
  Vec3 normal{};
  double offset = 0;

  /// Positive on the side that the normal points to, which is a solid's outside.
  [[nodiscard]] double height_of(const Vec3& point) const {
    return vec::dot(normal, point) - offset;
  }
  /// The axis that the normal is nearest to.
  [[nodiscard]] int main_axis() const;
};

/// A convex polygon in the cube.
class Facet {
 public:
  /// The area of its shadow along an axis, and its centroid.
  struct Measure {
    double shadow = 0;
    Vec3 centroid{};
  };

  /// Where a plane passes through the cube.
  static Facet section(const Cut& plane);
  /// The cube's high side along an axis.
  static Facet top(int axis);

  [[nodiscard]] bool empty() const { return size_ < 3; }
  /// The part below a plane for a `side` of -1, or above it for 1.
  [[nodiscard]] Facet part(const Cut& plane, int side) const;
  /// Only for an axis that the facet is not parallel to.
  [[nodiscard]] Measure measure(int axis) const;
  /// The mean of (u - centroid)ᵀ matrix (u - centroid) over it.
  [[nodiscard]] double spread(int axis, const Vec3& centroid,
                              const std::array<Vec3, 3>& matrix) const;

 private:
  /// Each cut adds one corner at most.
  static constexpr int kMostCorners = 20;

  void add(const Vec3& corner) {
    if (size_ < kMostCorners) corners_[size_++] = corner;
  }
  template <class Depth>
  [[nodiscard]] Facet where_positive(const Depth& depth_of) const;
  /// Twice the shadow of the triangle from the first corner to the one before `corner`, and to it.
  [[nodiscard]] double fan_blade(int axis, int corner) const;

  std::array<Vec3, kMostCorners> corners_;
  int size_ = 0;
};

}  // namespace maxton::fdtd
