#pragma once

// How the bodies are presented to the pair sums.

#include <span>
#include <vector>

#include "solver/core/device.hpp"
#include "solver/nbody/body.hpp"
#include "solver/nbody/pair.hpp"

namespace maxton::nbody {

struct Gravity {
  double constant = 1;
  double softening = 0;
  Precision precision = Precision::float64;
};

/// Converts between the scene's units and those of the pair sums, in which the heaviest body has
/// mass 1 and the system has a fixed size, so that float's range is enough for any scene.
struct PairUnits {
  double per_length = 1;
  double heaviest = 1;
  double acceleration_unit = 1;
  double potential_unit = 1;

  [[nodiscard]] MAXTON_INLINE Point<double> point(const Body& body) const {
    const Vec3 place = scaled(body.position, per_length);
    return {place[0], place[1], place[2], body.mass / heaviest};
  }
  [[nodiscard]] MAXTON_INLINE Vec3 acceleration(const Pull<double>& pull) const {
    return scaled({pull.x, pull.y, pull.z}, acceleration_unit);
  }
  [[nodiscard]] MAXTON_INLINE double potential(const Pull<double>& pull) const {
    return -pull.depth * potential_unit;
  }
};

struct Layout {
  PairUnits units;
  PairOptions options;
  /// The body in each slot. In single precision neighbours share a tile, so that few pairs of
  /// tiles are near each other. An order that has gone stale costs time, never accuracy.
  std::vector<int> order;
};

/// The bodies' positions must be finite.
Layout lay_out(std::span<const Body> bodies, const Gravity& gravity);

/// With a scale and an order that were chosen earlier.
Layout lay_out(std::span<const Body> bodies, const Gravity& gravity, double per_length,
               std::vector<int> order);

struct Bounds {
  Vec3 low{};
  Vec3 high{};
};

/// Of anything that has a `position`; there must be at least one.
template <class Items>
Bounds bounds_of(const Items& items) {
  Bounds bounds{items.front().position, items.front().position};
  for (const auto& item : items) {
    for (int axis = 0; axis < 3; ++axis) {
      bounds.low[axis] = std::min(bounds.low[axis], item.position[axis]);
      bounds.high[axis] = std::max(bounds.high[axis], item.position[axis]);
    }
  }
  return bounds;
}

}  // namespace maxton::nbody
