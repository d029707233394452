#pragma once

// What the pair sums take and give. Number is a float, a double or a SIMD vector of either.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "solver/core/arithmetic.hpp"

namespace maxton::nbody {

template <class Number>
struct alignas(std::max(alignof(Number), std::size_t{16})) Point {
  Number x, y, z, mass;
};

/// Gravity summed at one body. `depth` is the sum of mass over distance; each pair adds to the
/// depth of only one of its bodies, which is all that the total energy needs.
template <class Number>
struct Pull {
  Number x, y, z, depth;

  MAXTON_INLINE void add(const Pull& other) {
    *this = {x + other.x, y + other.y, z + other.z, depth + other.depth};
  }
};

inline constexpr int kPullComponents = 4;

/// What the masses, which are at most 1, let a pair sum assume. Each case is one of those before
/// it.
enum class Masses : std::uint8_t {
  any,
  /// None is below kLeastComparableMass, so one force can serve both bodies of a pair, and the sums
  /// be divided by the masses afterwards. That saves a GPU register reads, which are its limit.
  comparable,
  /// All are 1, so the multiplications by mass can be left out.
  unit,
};

/// The product of two such masses and an inverse cube stays well within float's range.
inline constexpr double kLeastComparableMass = 0x1p-12;

/// What one evaluation of the pair sums must do.
struct PairOptions {
  double softening_squared = 0;
  Masses masses = Masses::any;
  bool with_depth = false;

  /// The floor is the smallest whose inverse cube cannot overflow. It lets massless bodies and
  /// the padding of a tile share a place.
  template <class Real>
  [[nodiscard]] MAXTON_INLINE Real floored_softening_squared() const {
    constexpr double kFloor = std::is_same_v<Real, float> ? 0x1p-84 : 0x1p-680;
    return static_cast<Real>(softening_squared > kFloor ? softening_squared : kFloor);
  }
};

/// Subtracts first and rounds afterwards. The mass is that of `point`.
template <class Real, class Coordinate>
MAXTON_INLINE Point<Real> offset_from(const Point<Coordinate>& origin,
                                      const Point<Coordinate>& point) {
  return {static_cast<Real>(point.x - origin.x), static_cast<Real>(point.y - origin.y),
          static_cast<Real>(point.z - origin.z), static_cast<Real>(point.mass)};
}

/// The square of the softened distance below which subtracting another float offset from this one
/// loses more than seven bits.
MAXTON_INLINE float least_safe_distance_squared(const Point<float>& offset) {
  return 0x1p-14F * (offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
}

/// The bounds of a tile's offsets from its origin, which is one of its bodies.
struct Box {
  Point<float> low{};
  Point<float> high{};

  MAXTON_INLINE void include(const Point<float>& point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z), 0};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z), 0};
  }

  /// Whether a body in the box could be unsafely near to `point`.
  [[nodiscard]] MAXTON_INLINE bool is_too_near(const Point<float>& point,
                                               float softening_squared) const {
    const float x = point.x - std::min(std::max(point.x, low.x), high.x);
    const float y = point.y - std::min(std::max(point.y, low.y), high.y);
    const float z = point.z - std::min(std::max(point.z, low.z), high.z);
    return x * x + y * y + z * z + softening_squared < least_safe_distance_squared(point);
  }
};

}  // namespace maxton::nbody
