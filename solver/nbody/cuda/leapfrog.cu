#include <cub/block/block_reduce.cuh>

#include "solver/core/buffer.hpp"
#include "solver/nbody/cuda/forces.hpp"
#include "solver/nbody/leapfrog.hpp"
#include "solver/nbody/rank_sum.hpp"

namespace maxton::nbody::gpu {
namespace {

constexpr int kThreads = 128;

/// The state in device memory. The kernels run one thread for each slot.
struct State {
  Body* bodies;
  const int* order;
  Point<double>* points;
  PullArrays pulls;
  PairUnits units;
  int count;
};

__device__ int own_slot() { return static_cast<int>(blockIdx.x * kThreads + threadIdx.x); }

/// All that lies between two force evaluations: the end of one step and the start of the next.
template <bool kClose, bool kOpen>
__global__ void move_bodies(const State state, double step) {
  const int slot = own_slot();
  if (slot >= state.count) return;
  Body body = state.bodies[state.order[slot]];
  if constexpr (kClose) close_step(body, state.units.acceleration(state.pulls[slot]), step);
  if constexpr (kOpen) {
    open_step(body, step);
    state.points[slot] = state.units.point(body);
  }
  state.bodies[state.order[slot]] = body;
}

__global__ void sum_blocks(const State state, Totals* block_totals) {
  using Reduce = cub::BlockReduce<Totals, kThreads>;
  __shared__ Reduce::TempStorage storage;
  const int slot = own_slot();
  Totals own;
  if (slot < state.count) {
    own = totals_of(state.bodies[state.order[slot]], state.units.potential(state.pulls[slot]));
  }
  const Totals sum = Reduce(storage).Reduce(own, [](Totals a, const Totals& b) {
    a.add(b);
    return a;
  });
  if (threadIdx.x == 0) block_totals[blockIdx.x] = sum;
}

class GpuLeapfrog final : public Leapfrog {
 public:
  GpuLeapfrog(const Ranks& ranks, const std::vector<Body>& bodies, Precision precision)
      : count_(static_cast<int>(bodies.size())),
        blocks_((count_ + kThreads - 1) / kThreads),
        bodies_(Buffer<Body>::on_gpu(bodies)),
        host_bodies_(Memory::pinned, count_),
        order_(Memory::device, count_),
        points_(Memory::device, count_),
        block_totals_(Memory::pinned, blocks_),
        forces_(make_forces(count_, precision, share_of(ranks))),
        rank_sum_(ranks) {
    if (rank_sum_.is_needed()) {
      host_pulls_ = {Memory::pinned, kPullComponents * forces_->pulls().slots};
    }
  }

  void adopt(Layout layout) override {
    layout_ = std::move(layout);
    stream_.copy(order_.data(), layout_.order.data(), order_.bytes());
    stream_.wait();
  }

  void take_steps(std::int64_t count, double step, bool measure) override {
    PairOptions options = layout_.options;
    launch(move_bodies<false, true>, step);
    for (std::int64_t left = count; left > 0; --left) {
      options.with_depth = measure && left == 1;
      forces_->evaluate(points_.data(), options, stream_);
      if (rank_sum_.is_needed()) sum_over_ranks(options);
      launch(left > 1 ? move_bodies<true, true> : move_bodies<true, false>, step);
    }
    if (measure) launch(sum_blocks, block_totals_.data());
    stream_.wait();
  }

  Totals totals() override {
    Totals totals;
    for (const Totals& block : block_totals_.span()) totals.add(block);
    return totals;
  }

  std::span<const Body> bodies() override {
    stream_.copy(host_bodies_.data(), bodies_.data(), bodies_.bytes());
    stream_.wait();
    return host_bodies_.span();
  }

 private:
  void sum_over_ranks(const PairOptions& options) {
    const PullArrays pulls = forces_->pulls();
    const std::span staged = host_pulls_.span().first(pulls.used(options));
    stream_.copy(staged.data(), pulls.values, staged.size_bytes());
    stream_.wait();
    rank_sum_(staged);
    stream_.copy(pulls.values, staged.data(), staged.size_bytes());
  }

  template <class Argument>
  void launch(void (*kernel)(State, Argument), Argument argument) const {
    const State state{bodies_.data(),   order_.data(), points_.data(),
                      forces_->pulls(), layout_.units, count_};
    kernel<<<blocks_, kThreads, 0, stream_.get()>>>(state, argument);
    cuda::check_launch();
  }

  int count_;
  int blocks_;
  Layout layout_;
  Buffer<Body> bodies_;
  Buffer<Body> host_bodies_;
  Buffer<int> order_;
  Buffer<Point<double>> points_;
  Buffer<Totals> block_totals_;
  std::unique_ptr<Forces> forces_;
  RankSum rank_sum_;
  Buffer<double> host_pulls_;
  cuda::Stream stream_;
};

}  // namespace

std::unique_ptr<Leapfrog> make_leapfrog(const Ranks& ranks, const std::vector<Body>& bodies,
                                        Precision precision) {
  return std::make_unique<GpuLeapfrog>(ranks, bodies, precision);
}

Demand step_demand(int ranks, int bodies, Precision precision) {
  constexpr double kLaunchSeconds = 1.5e-5;
  // Interactions that a multiprocessor does in one clock cycle, in single precision.
  constexpr double kPerCycle = 12;
  constexpr double kBytesPerBody = sizeof(Body) + sizeof(int) + sizeof(Point<double>);
  const Gpu card = typical_gpu();
  const double slowdown = precision == Precision::float32 ? 1 : card.double_slowdown;
  const double rate = ranks * kPerCycle * card.multiprocessors * card.clock_hertz / slowdown;
  const double pinned_per_body = sizeof(Body) + (ranks > 1 ? sizeof(Pull<double>) : 0);
  return {.host_bytes = pinned_per_body * bodies,
          .gpu_bytes = kBytesPerBody * bodies + forces_bytes(bodies, precision, {0, ranks}),
          .seconds = kLaunchSeconds + bodies / rate * bodies};
}

}  // namespace maxton::nbody::gpu
