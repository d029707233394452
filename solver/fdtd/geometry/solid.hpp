#pragma once

#include <cstdint>
#include <optional>

#include "solver/fdtd/geometry/bounds.hpp"
#include "solver/fdtd/scene/objects.hpp"

namespace maxton::fdtd {

/// An axis-aligned plane.
struct Cut {
  int axis = 0;
  double position = 0;
};

enum class Overlap : std::uint8_t { none, partial, full };

/// A shape as the grid questions it: what lies between flat faces and within a round surface.
/// A box has only the first, a sphere only the second, and a cylinder both.
class Solid {
 public:
  /// A face within `slack` of a box's side counts as lying on it.
  Solid(const Shape& shape, double slack);

  /// Infinite where there is no flat face.
  [[nodiscard]] const Bounds& faces() const { return faces_; }
  [[nodiscard]] Solid with_faces(const Bounds& faces) const;
  [[nodiscard]] Solid moved(int axis, double distance) const;

  [[nodiscard]] Bounds bounds() const;
  /// The least extent along an axis.
  [[nodiscard]] double thickness() const;
  [[nodiscard]] bool contains(const Vec3& point) const;
  [[nodiscard]] Overlap overlap(const Bounds& box) const;
  /// A flat face that passes through the box.
  [[nodiscard]] std::optional<Cut> cut_through(const Bounds& box) const;
  /// The share of a small box that the round surface encloses.
  [[nodiscard]] double round_share(const Bounds& box) const;
  /// Adds n nᵀ for the normal n of each surface that passes through the box.
  void add_normals(const Bounds& box, std::array<Vec3, 3>& sum) const;

 private:
  [[nodiscard]] Overlap round_overlap(const Bounds& box) const;
  [[nodiscard]] std::optional<Cut> cut_through(const Bounds& box, int axis) const;
  /// round_share for a surface that is smaller than the box.
  [[nodiscard]] double speck_share(const Bounds& box) const;
  /// From the centre or the axis to a point.
  [[nodiscard]] Vec3 radial(const Vec3& point) const;

  Bounds faces_;
  Vec3 center_{};
  double radius_;
  std::array<bool, 3> round_{};
  double slack_;
};

}  // namespace maxton::fdtd
