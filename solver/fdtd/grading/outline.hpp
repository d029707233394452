#pragma once

#include "solver/fdtd/geometry/features.hpp"
#include "solver/fdtd/grading/optics.hpp"
#include "solver/fdtd/scene.hpp"

namespace maxton::fdtd {

/// What grading needs to know of an object.
struct Outline {
  /// Infinite along an axis where the object does not change within the region.
  Bounds bounds;
  /// Without the faces that are no interface: those on the region's edge, or on their own image.
  std::array<Features, 3> features;
  Optics optics;
  /// The metal whose surface it shapes: its own, or that in which it is a hole.
  std::optional<Optics> metal{};
  /// Of a round hole: the thinnest metal that it leaves between their bounds.
  double wall = Optics::kNone;
  /// That metal's least size.
  double metal_thickness = Optics::kNone;

  [[nodiscard]] bool varies_along(int axis) const {
    return !features[axis].faces.empty() || features[axis].curved;
  }
  /// A layer has no edge and no curve.
  [[nodiscard]] bool is_layer() const;
  [[nodiscard]] bool is_curved() const;
};

Bounds bounds_of_region(const Scene& scene);

/// Of the objects that reach the region.
std::vector<Outline> outlines_of(const Scene& scene);

}  // namespace maxton::fdtd
