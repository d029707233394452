#pragma once

#include <cstdint>

#include "solver/fdtd/geometry/body.hpp"

namespace maxton::fdtd {

enum class Overlap : std::uint8_t { none, partial, full };

/// A shape in its place, as the grid questions it. Copies share its body.
class Solid {
 public:
  /// A surface within `slack` of a box's side counts as lying on it.
  Solid(const Shape& shape, double slack);

  /// Its flat ends across the axes along which it does not otherwise change; infinite elsewhere.
  [[nodiscard]] const Bounds& faces() const { return faces_; }
  [[nodiscard]] Solid with_faces(const Bounds& faces) const;
  [[nodiscard]] Solid moved(int axis, double distance) const;

  [[nodiscard]] const Body& body() const { return *body_; }
  [[nodiscard]] const Vec3& center() const { return center_; }
  [[nodiscard]] double slack() const { return slack_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  /// Its least extent.
  [[nodiscard]] double thickness() const;
  /// Whether it is a box, an ellipsoid or a cylinder that lies along the axes.
  [[nodiscard]] bool is_plain() const;

  [[nodiscard]] bool contains(const Vec3& point) const { return contains(point, faces_); }
  /// As if it had other faces.
  [[nodiscard]] bool contains(const Vec3& point, const Bounds& faces) const;
  /// Leaving out its curved surface.
  [[nodiscard]] bool flat_faces_hold(const Vec3& point) const {
    return flat_faces_hold(point, faces_);
  }
  /// Close to a solid that is not plain, it may say `partial` when in doubt.
  [[nodiscard]] Overlap overlap(const Bounds& box) const;

  // These take the box to be the cube from -1 to 1. Heights over a plane stay lengths.
  /// Adds the planes of the flat faces that may pass through a box.
  void add_planes(const Bounds& box, Cuts& planes) const;
  [[nodiscard]] Quadric curve_on(const Bounds& box) const;

 private:
  [[nodiscard]] bool flat_faces_hold(const Vec3& point, const Bounds& faces) const;
  [[nodiscard]] bool passes_through(double face, const Bounds& box, int axis) const {
    return face > box.low[axis] + slack_ && face < box.high[axis] - slack_;
  }
  /// Less the slack, and from the centre.
  [[nodiscard]] Bounds core_of(const Bounds& box) const;
  void find_bounds();

  Bounds bounds_;
  Bounds faces_;
  Vec3 center_;
  double slack_;
  std::shared_ptr<const Body> body_;
};

}  // namespace maxton::fdtd
