#pragma once

// One body's state, and its part in a step, on any device.

#include <array>

#include "solver/core/arithmetic.hpp"
#include "solver/core/vec3.hpp"

namespace maxton::nbody {

struct Body {
  double mass = 0;
  Vec3 position{};
  Vec3 velocity{};
  Vec3 acceleration{};
};

MAXTON_INLINE double dot(const Vec3& a, const Vec3& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

MAXTON_INLINE Vec3 scaled(const Vec3& a, double factor) {
  return {a[0] * factor, a[1] * factor, a[2] * factor};
}

MAXTON_INLINE Vec3 plus(const Vec3& a, const Vec3& b, double factor = 1) {
  return {a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor};
}

MAXTON_INLINE Vec3 minus(const Vec3& a, const Vec3& b) { return plus(a, b, -1); }

MAXTON_INLINE Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

/// The part of a leapfrog step before the forces: half a kick, and the drift.
MAXTON_INLINE void open_step(Body& body, double step) {
  body.velocity = plus(body.velocity, body.acceleration, step / 2);
  body.position = plus(body.position, body.velocity, step);
}

/// The part after them: the other half kick.
MAXTON_INLINE void close_step(Body& body, const Vec3& acceleration, double step) {
  body.acceleration = acceleration;
  body.velocity = plus(body.velocity, acceleration, step / 2);
}

/// Sums over bodies, from which the conserved quantities follow.
struct Totals {
  double kinetic = 0;
  double potential = 0;
  Vec3 momentum{};
  Vec3 angular_momentum{};

  MAXTON_INLINE void add(const Totals& other) {
    kinetic += other.kinetic;
    potential += other.potential;
    momentum = plus(momentum, other.momentum);
    angular_momentum = plus(angular_momentum, other.angular_momentum);
  }
};

/// `potential` is the body's share of the potential energy, per unit of its mass.
MAXTON_INLINE Totals totals_of(const Body& body, double potential) {
  const Vec3 momentum = scaled(body.velocity, body.mass);
  return {dot(momentum, body.velocity) / 2, body.mass * potential, momentum,
          cross(body.position, momentum)};
}

}  // namespace maxton::nbody
