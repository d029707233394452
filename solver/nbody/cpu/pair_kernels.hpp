#pragma once

// The loops over pairs, in the best instruction set that the processor has.

#include <span>

#include "solver/core/device.hpp"
#include "solver/nbody/pair.hpp"
#include "solver/nbody/tiling.hpp"

namespace maxton::nbody::cpu {

inline constexpr int kSmallestTile = 64;
inline constexpr int kLargestTile = 512;

/// The pairs between two tiles, or within one.
struct Meeting {
  const Point<double>* points;
  Tiling tiling;
  int home;
  int visitor;
  /// Sums for all slots, to which each side's pulls are added.
  Pull<double>* home_sums;
  Pull<double>* visitor_sums;
};

void meet_tiles(const Meeting& meeting, const PairOptions& options, Precision precision);

/// Sets `pulls` from all pairs, one at a time and in double: for too few bodies to fill vectors.
void meet_few(std::span<const Point<double>> points, double softening_squared,
              std::span<Pull<double>> pulls);

}  // namespace maxton::nbody::cpu
