#pragma once

// The part of a fit that is not linear: where the poles lie.

#include "io/materials/pole_sum.hpp"

namespace maxton::io {

/// Where lines may lie, in the target's unit of frequency.
struct Limits {
  double low = 0;
  double high = 0;
  /// Sources would set a line between these ringing, so it needs damping.
  double quiet_below = 0;
  double quiet_above = 0;
  /// The least damping there, as a share of the resonance.
  double least_width = 0;
  /// The least damping elsewhere, as a share of the distance from the band.
  double least_loss = 0;
  /// Then no line has damping.
  bool transparent = false;
  /// Otherwise damping may be below 0.
  bool causal = true;
};

/// The sum with one more line, and all its lines moved to where they fit best.
PoleSum add_best_line(const PoleSum& sum, const Limits& limits);

}  // namespace maxton::io
