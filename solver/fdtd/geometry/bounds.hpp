#pragma once

#include "solver/core/vec3.hpp"

namespace maxton::fdtd {

/// An axis-aligned box in space. Its sides may be infinitely far.
struct Bounds {
  Vec3 low{};
  Vec3 high{};

  [[nodiscard]] double size(int axis) const { return high[axis] - low[axis]; }
  [[nodiscard]] double center(int axis) const { return (low[axis] + high[axis]) / 2; }
  [[nodiscard]] Vec3 center() const { return {center(0), center(1), center(2)}; }
  [[nodiscard]] double volume() const { return size(0) * size(1) * size(2); }
  /// Touching counts.
  [[nodiscard]] bool meets(const Bounds& other) const {
    for (int axis = 0; axis < 3; ++axis) {
      if (low[axis] > other.high[axis] || high[axis] < other.low[axis]) return false;
    }
    return true;
  }
};

}  // namespace maxton::fdtd
