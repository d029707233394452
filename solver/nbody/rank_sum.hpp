#pragma once

#include <span>
#include <utility>
#include <vector>

#include "solver/core/ranks.hpp"

namespace maxton::nbody {

/// Adds up arrays over the ranks, in rank order. MPI's own reductions promise neither an order nor
/// the same bits on every rank, and the ranks' bodies would drift apart without both.
class RankSum {
 public:
  explicit RankSum(Ranks ranks) : ranks_(std::move(ranks)) {}

  /// A lone rank's values are their own sums.
  [[nodiscard]] bool is_needed() const { return ranks_.size() > 1; }

  /// Replaces the values by their sums. Collective.
  void operator()(std::span<double> values);

 private:
  Ranks ranks_;
  /// Every rank's terms for the slice that this one adds up.
  std::vector<double> terms_;
};

}  // namespace maxton::nbody
