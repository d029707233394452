#pragma once

#include <span>
#include <vector>

#include "solver/core/device.hpp"
#include "solver/nbody/pair.hpp"
#include "solver/nbody/tiling.hpp"

namespace maxton::nbody::cpu {

/// Sums a share of the pairs on OpenMP's threads, in an order that does not depend on their number.
class Forces {
 public:
  /// Rounds that run at once. Each has sums of its own for both sides, so no two meetings clash.
  static constexpr int kRoundsAtOnce = 4;

  Forces(int bodies, Precision precision, Share share);

  void evaluate(std::span<const Point<double>> points, const PairOptions& options,
                std::span<Pull<double>> pulls);

  /// How many threads can be kept busy.
  static int useful_threads(int bodies);

 private:
  void meet_in_round(const Point<double>* points, const PairOptions& options, int home, int round);
  /// Adds up a slot's partial sums, and clears them for the next evaluation.
  Pull<double> collect(int slot);

  Precision precision_;
  Tiling tiling_;
  bool meets_one_at_a_time_;
  std::vector<std::vector<Pull<double>>> partial_sums_;
};

}  // namespace maxton::nbody::cpu
