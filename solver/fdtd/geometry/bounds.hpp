#pragma once

#include <algorithm>
#include <cmath>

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
  [[nodiscard]] Vec3 half_sizes() const { return {size(0) / 2, size(1) / 2, size(2) / 2}; }
  /// Grows it to hold another.
  void include(const Bounds& other) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], other.low[axis]);
      high[axis] = std::max(high[axis], other.high[axis]);
    }
  }
  /// The part within another, or the nearest of that one's sides.
  [[nodiscard]] Bounds clamped_to(const Bounds& other) const {
    Bounds part;
    for (int axis = 0; axis < 3; ++axis) {
      part.low[axis] = std::clamp(low[axis], other.low[axis], other.high[axis]);
      part.high[axis] = std::clamp(high[axis], other.low[axis], other.high[axis]);
    }
    return part;
  }
  /// Touching counts.
  [[nodiscard]] bool meets(const Bounds& other) const {
    for (int axis = 0; axis < 3; ++axis) {
      if (low[axis] > other.high[axis] || high[axis] < other.low[axis]) return false;
    }
    return true;
  }
};

inline constexpr Bounds kEverywhere{{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL},
                                    {HUGE_VAL, HUGE_VAL, HUGE_VAL}};
inline constexpr Bounds kNowhere{kEverywhere.high, kEverywhere.low};

inline Bounds bounds_around(const Vec3& center, const Vec3& half_sizes) {
  Bounds box;
  for (int axis = 0; axis < 3; ++axis) {
    box.low[axis] = center[axis] - half_sizes[axis];
    box.high[axis] = center[axis] + half_sizes[axis];
  }
  return box;
}

}  // namespace maxton::fdtd
