#include "solver/nbody/cpu/forces.hpp"

#include <omp.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "solver/nbody/cpu/pair_kernels.hpp"

namespace maxton::nbody::cpu {
namespace {

constexpr int kMostScalarBodies = 10;
/// Fewer bodies than this for each thread, and its share is done before the team has started.
constexpr int kBodiesPerThread = 128;

/// Large tiles have the least overhead, but each rank's threads need enough meetings to share.
int tile_size_for(int bodies, int ranks) {
  if (bodies <= kLargestTile) return kLargestTile;
  const double fewest_tiles = 8 * std::sqrt(ranks);
  const int size = static_cast<int>(std::bit_floor(static_cast<unsigned>(bodies / fewest_tiles)));
  return std::clamp(size, kSmallestTile, kLargestTile);
}

}  // namespace

Forces::Forces(int bodies, Precision precision, Share share)
    : precision_(precision),
      tiling_(bodies, tile_size_for(bodies, share.count), share),
      meets_one_at_a_time_(bodies <= kMostScalarBodies && tiling_.is_own(0, 0)),
      partial_sums_(std::size_t{2} * std::min(kRoundsAtOnce, tiling_.rounds()),
                    std::vector<Pull<double>>(tiling_.slots())) {}

int Forces::useful_threads(int bodies) {
  if (bodies <= kLargestTile) return 1;
  return std::clamp(bodies / kBodiesPerThread, 1, omp_get_max_threads());
}

void Forces::evaluate(std::span<const Point<double>> points, const PairOptions& options,
                      std::span<Pull<double>> pulls) {
  if (meets_one_at_a_time_) {
    meet_few(points, options.floored_softening_squared<double>(), pulls);
    return;
  }
  if (tiling_.tiles == 1) {
    meet_in_round(points.data(), options, 0, 0);
    for (int slot = 0; slot < tiling_.bodies; ++slot) pulls[slot] = collect(slot);
    return;
  }
#pragma omp parallel num_threads(useful_threads(tiling_.bodies))
  {
    for (int first = tiling_.first_round; first < tiling_.end_round; first += kRoundsAtOnce) {
      const int end = std::min(first + kRoundsAtOnce, tiling_.end_round);
#pragma omp for collapse(2) schedule(dynamic)
      for (int round = first; round < end; ++round) {
        for (int home = 0; home < tiling_.tiles; ++home) {
          meet_in_round(points.data(), options, home, round);
        }
      }
    }
#pragma omp for nowait
    for (int slot = 0; slot < tiling_.bodies; ++slot) pulls[slot] = collect(slot);
  }
}

void Forces::meet_in_round(const Point<double>* points, const PairOptions& options, int home,
                           int round) {
  if (!tiling_.is_own(home, round)) return;
  const std::size_t sums = std::size_t{2} * ((round - tiling_.first_round) % kRoundsAtOnce);
  meet_tiles({points, tiling_, home, tiling_.visitor(home, round), partial_sums_[sums].data(),
              partial_sums_[sums + 1].data()},
             options, precision_);
}

Pull<double> Forces::collect(int slot) {
  Pull<double> total{};
  for (auto& sums : partial_sums_) total.add(std::exchange(sums[slot], {}));
  return total;
}

}  // namespace maxton::nbody::cpu
