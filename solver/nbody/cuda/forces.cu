#include <algorithm>
#include <array>
#include <vector>

#include "solver/core/buffer.hpp"
#include "solver/nbody/cuda/forces.hpp"
#include "solver/nbody/cuda/pair_kernel.cuh"

namespace maxton::nbody::gpu {
namespace {

constexpr std::size_t kBytesPerPass = std::size_t{256} << 20;
constexpr int kAddingThreads = 128;

/// Adds up `count` rows in order, on top of the totals or in their place.
template <class Real>
__global__ void add_rows(const Real* rows, int count, std::size_t row_size, std::size_t used,
                         bool keep_totals, double* totals) {
  const std::size_t column = std::size_t{blockIdx.x} * kAddingThreads + threadIdx.x;
  if (column >= used) return;
  double total = keep_totals ? totals[column] : 0;
#pragma unroll 16
  for (int row = 0; row < count; ++row) total += rows[row * row_size + column];
  totals[column] = total;
}

/// The kernels for one tile size.
template <class Real>
struct Kernels {
  using Kernel = void (*)(Pass<Real>);
  int tile_size;
  /// Indexed by Masses, then by depth.
  std::array<std::array<Kernel, 2>, 3> variants;
};

/// The kernel without and with depth.
template <class Real, int kPerLane, int kUnroll, int kResidentWarps, Masses kMasses>
std::array<typename Kernels<Real>::Kernel, 2> variants() {
  return {meet_tiles<Real, kPerLane, kUnroll, kResidentWarps, kMasses, false>,
          meet_tiles<Real, kPerLane, kUnroll, kResidentWarps, kMasses, true>};
}

template <class Real, int kPerLane, int kUnroll, int kResidentWarps>
Kernels<Real> kernels() {
  // A special case is compiled only where it gains enough.
  constexpr bool kIsLarge = kPerLane >= 8;
  constexpr Masses kComparable =
      kIsLarge && std::is_same_v<Real, float> ? Masses::comparable : Masses::any;
  constexpr Masses kUnit = kIsLarge ? Masses::unit : Masses::any;
  return {kPerLane * kWarp,
          {variants<Real, kPerLane, kUnroll, kResidentWarps, Masses::any>(),
           variants<Real, kPerLane, kUnroll, kResidentWarps, kComparable>(),
           variants<Real, kPerLane, kUnroll, kResidentWarps, kUnit>()}};
}

/// The largest tiles that still make enough meetings to fill a large card.
template <class Real>
Kernels<Real> kernels_for(int bodies) {
  if constexpr (std::is_same_v<Real, float>) {
    if (bodies < 9000) return kernels<Real, 2, 4, 16>();
    if (bodies < 20000) return kernels<Real, 4, 8, 16>();
    return bodies < 60000 ? kernels<Real, 8, 4, 16>() : kernels<Real, 16, 4, 12>();
  } else {
    if (bodies < 7000) return kernels<Real, 2, 4, 16>();
    return bodies < 15000 ? kernels<Real, 4, 2, 16>() : kernels<Real, 8, 4, 8>();
  }
}

/// Cuts the rounds into passes whose rows fit a bounded buffer. Passes alternate between two
/// queues, so that one fills the card while the other drains and adds up its rows.
template <class Real>
struct Schedule {
  Tiling tiling;
  std::size_t row_size;
  int rounds_per_pass;
  int queues;

  Schedule(int bodies, Share share)
      : tiling(bodies, kernels_for<Real>(bodies).tile_size, share),
        row_size(std::size_t{kPullComponents} * tiling.slots()),
        rounds_per_pass(static_cast<int>(std::clamp<std::size_t>(
            kBytesPerPass / (kSides * row_size * sizeof(Real)), 1, tiling.rounds()))),
        queues(rounds_per_pass < tiling.rounds() ? 2 : 1) {}

  [[nodiscard]] std::size_t values_per_pass() const { return row_size * kSides * rounds_per_pass; }
  [[nodiscard]] double bytes() const {
    return queues *
           static_cast<double>(values_per_pass() * sizeof(Real) + row_size * sizeof(double));
  }
};

template <class Real>
class TiledForces final : public Forces {
 public:
  TiledForces(int bodies, Share share)
      : kernels_(kernels_for<Real>(bodies)), schedule_(bodies, share) {
    for (int i = 0; i < schedule_.queues; ++i) {
      queues_.push_back(
          {{Memory::device, schedule_.values_per_pass()}, {Memory::device, schedule_.row_size}});
    }
  }

  void evaluate(const Point<double>* points, const PairOptions& options,
                const cuda::Stream& stream) override {
    const Tiling& tiling = schedule_.tiling;
    const auto kernel = kernels_.variants[static_cast<int>(options.masses)][options.with_depth];
    const bool uses_side_stream = schedule_.queues > 1;
    if (uses_side_stream) hand_over(stream, side_stream_);

    for (int index = 0, round = tiling.first_round; round < tiling.end_round; ++index) {
      const int rounds = std::min(schedule_.rounds_per_pass, tiling.end_round - round);
      const Queue& queue = queues_[index % 2];
      const cuda::Stream& target = index % 2 == 0 ? stream : side_stream_;
      kernel<<<dim3(tiling.tiles, rounds), kWarp, 0, target.get()>>>(
          {points, tiling, round, options.floored_softening_squared<Real>(), queue.rows.data()});
      add(queue.rows.data(), kSides * rounds, index >= 2, queue, options, target);
      round += rounds;
    }

    if (uses_side_stream) {
      hand_over(side_stream_, stream);
      add(queues_.back().totals.data(), 1, true, queues_.front(), options, stream);
    }
    cuda::check_launch();
  }

  [[nodiscard]] PullArrays pulls() const override {
    return {queues_.front().totals.data(), schedule_.row_size / kPullComponents};
  }

 private:
  struct Queue {
    Buffer<Real> rows;
    Buffer<double> totals;
  };

  void hand_over(const cuda::Stream& from, const cuda::Stream& to) const {
    from.record(event_);
    to.follow(event_);
  }

  template <class Value>
  void add(const Value* rows, int count, bool keep_totals, const Queue& queue,
           const PairOptions& options, const cuda::Stream& stream) const {
    const std::size_t row_size = schedule_.row_size;
    const std::size_t used = pulls().used(options);
    const auto blocks = static_cast<unsigned>((used + kAddingThreads - 1) / kAddingThreads);
    add_rows<<<blocks, kAddingThreads, 0, stream.get()>>>(rows, count, row_size, used, keep_totals,
                                                          queue.totals.data());
  }

  Kernels<Real> kernels_;
  Schedule<Real> schedule_;
  std::vector<Queue> queues_;
  cuda::Stream side_stream_;
  cuda::Event event_;
};

}  // namespace

std::unique_ptr<Forces> make_forces(int bodies, Precision precision, Share share) {
  if (precision == Precision::float32) return std::make_unique<TiledForces<float>>(bodies, share);
  return std::make_unique<TiledForces<double>>(bodies, share);
}

double forces_bytes(int bodies, Precision precision, Share share) {
  return precision == Precision::float32 ? Schedule<float>(bodies, share).bytes()
                                         : Schedule<double>(bodies, share).bytes();
}

}  // namespace maxton::nbody::gpu
