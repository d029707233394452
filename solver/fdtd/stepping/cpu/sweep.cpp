// A row's next step needs only this step of the rows beside it. So the grid is cut into strips of
// rows, and a front moves through each strip along z, with every step one plane and one row behind
// the step before. Nothing is computed twice. Threads take strips in order, and each front stays
// behind its neighbour's.

#include "solver/fdtd/stepping/cpu/sweep.hpp"

#include <omp.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <thread>

#include "solver/core/flush_denormals.hpp"

namespace maxton::fdtd::cpu {
namespace {

/// Below this, waking a thread costs more than it saves.
constexpr std::int64_t kLeastCellsPerThread = 8192;

int useful_threads(std::int64_t cells) {
  return static_cast<int>(
      std::clamp<std::int64_t>(cells / kLeastCellsPerThread, 1, omp_get_max_threads()));
}

/// A front keeps this many more planes in use than it has steps, and rows than its strip has.
constexpr int kFrontMargin = 2;
constexpr int kLeastSide = 4;
constexpr int kDeepest = 8;

int rows_in_cache(int row_cells, std::size_t bytes_per_value) {
  constexpr long kSmallestCache = 512 << 10;
  static const std::size_t cache = std::max(sysconf(_SC_LEVEL2_CACHE_SIZE), kSmallestCache);
  return static_cast<int>(cache * 3 / 4 /
                          (bytes_per_value * kComponents * (row_cells + kBrickWidth)));
}

/// How many planes a strip's front has passed.
struct alignas(128) Front {
  std::atomic<int> passed = 0;
};

template <class Real>
struct Sweep {
  const Domain& domain;
  const Work<Real>& work;
  IndexBox cells;
  int steps;

  void advance_front(Range strip, int front) const {
    const std::span<const Real> upcoming = rows_of({strip.begin - steps, strip.end + 1}, front + 2);
    const std::size_t share = upcoming.size() / steps;
    for (int step = 0; step < steps; ++step) {
      const int z = front - step;
      const IndexBox needed = domain.needed(steps - step);
      const Range y = Range{strip.begin - step, strip.end - step} & needed[1];
      if (y.empty() || !needed[2].contains(z)) continue;
      const Signals<Real> signals = work.signals.after(step);
      step_rows(Rows<Real>{work.state, work.lattice, signals, cells[0], y, z,
                           upcoming.subspan(step * share, share)});
      if (work.sparse.empty()) continue;
      const int first = row_number(domain.reach, y.begin, z);
      finish(work.sparse, work.state.fields.data, signals.record, {first, first + y.size()});
    }
  }

  [[nodiscard]] std::span<const Real> rows_of(Range y, int z) const {
    const View3D<Real>& fields = work.state.fields;
    y = y & cells[1];
    if (y.empty() || !cells[2].contains(z)) return {};
    return {&fields({fields.box[0].begin, y.begin, z}),
            static_cast<std::size_t>(y.size() * fields.row_pitch)};
  }
};

}  // namespace

int choose_depth(const Domain& domain, std::size_t bytes_per_value) {
  const int side =
      static_cast<int>(std::sqrt(rows_in_cache(domain.owned[0].size(), bytes_per_value)));
  int depth = std::clamp(side - kFrontMargin, kLeastSide, kDeepest);
  for (int axis = 0; axis < 3; ++axis) {
    // A halo is as deep as the sweep, and is stepped too.
    const int cells = domain.owned[axis].size();
    if (domain.reach[axis].size() > cells) depth = std::min(depth, 1 + cells / 8);
  }
  return depth;
}

template <class Real>
void sweep(const Domain& domain, const Work<Real>& work, int steps) {
  const Sweep<Real> marcher{domain, work, domain.stepped, steps};
  const Range y{domain.stepped[1].begin, domain.stepped[1].end + steps - 1};
  const Range z{domain.stepped[2].begin, domain.stepped[2].end + steps - 1};
  const int threads = std::min(useful_threads(volume(domain.stepped)), y.size());
  const int strip_rows = std::max(
      rows_in_cache(domain.owned[0].size(), sizeof(Real)) / (steps + kFrontMargin) - kFrontMargin,
      kLeastSide);
  const int strips = std::min(round_up(ceil_div(y.size(), strip_rows), threads), y.size());
  const auto strip_begin = [&](std::int64_t strip) {
    return y.begin + static_cast<int>(strip * y.size() / strips);
  };

  std::vector<Front> fronts(strips);
  std::atomic<int> next_strip = 0;
  const auto take_strips = [&] {
    const FlushDenormals flush;
    for (int strip = next_strip++; strip < strips; strip = next_strip++) {
      const Range rows{strip_begin(strip), strip_begin(strip + 1)};
      int clear = strip == 0 ? z.size() : 0;
      for (int plane = 0; plane < z.size(); ++plane) {
        while (clear <= plane) {
          clear = fronts[strip - 1].passed.load(std::memory_order_acquire);
          if (clear <= plane) std::this_thread::yield();
        }
        marcher.advance_front(rows, z.begin + plane);
        fronts[strip].passed.store(plane + 1, std::memory_order_release);
      }
    }
  };
  // Even a team of one takes longer to start than a short column takes to step.
  if (threads == 1) return take_strips();
#pragma omp parallel num_threads(threads)
  take_strips();
}

template void sweep(const Domain&, const Work<float>&, int);
template void sweep(const Domain&, const Work<double>&, int);

}  // namespace maxton::fdtd::cpu
