#pragma once

// Tiles know nothing of sparse edges and face gains, and are slow at walls of sources. What they
// get wrong spreads a cell in each step. That zone is stepped again in two passes, in the copy that
// the tiles have just left, and then copied over their results.

#include "solver/fdtd/stepping/cuda/tile.hpp"
#include "solver/fdtd/stepping/workspace.hpp"

namespace maxton::fdtd::gpu {

/// Some of kSegmentCells cells along x.
struct alignas(16) Segment {
  Index3 first;
  unsigned cells;
};
inline constexpr int kSegmentCells = 8;

/// One bit for each cell of a box. All outside it are clear.
class CellSet {
 public:
  explicit CellSet(const IndexBox& box);

  /// `cells` has a bit for each cell along x from `first` on, all within one brick.
  void add(const Index3& first, unsigned cells);
  [[nodiscard]] bool contains(const Index3& cell) const;
  [[nodiscard]] bool covers(const IndexBox& cells) const;
  /// Adds each cell's neighbours on one side, -1 or 1, of each axis.
  void spread(int side);
  [[nodiscard]] std::vector<Segment> segments(const IndexBox& within) const;

 private:
  using Word = std::uint64_t;
  static constexpr int kWordCells = 64;

  [[nodiscard]] std::int64_t place_of(const Index3& cell) const;
  [[nodiscard]] Word word_at(const Index3& cell) const;

  IndexBox box_;
  std::vector<Word> words_;
};

struct Zone {
  template <class Real>
  explicit Zone(const Model<Real>& model);

  /// Whether tiles may get a value wrong.
  [[nodiscard]] bool excuses(const YeeValue& value) const;

  /// The cells whose E tiles need not get right, and all that they then get wrong.
  CellSet special;
  CellSet spoiled;
  /// For each step, where H is updated, and then E. The last is what gets copied.
  std::array<std::vector<Segment>, 2 * kSweepDepth> passes;
};

/// Takes the zone through a sweep in place, and copies it into the tiles' `result`.
/// `run(pass, job)` does a job on the cells of one of Zone::passes.
template <class Real, class Loops, class Run>
void step_zone(const Workspace<Real, Loops>& space, const Work<Real>& work,
               const StateView<Real>& result, const Run& run) {
  for (int step = 0; step < kSweepDepth; ++step) {
    const Work<Real> now = work.after(step);
    run(2 * step, UpdateField<Real, kMagnetic>{now.state, now.lattice, now.signals});
    run(2 * step + 1, UpdateField<Real, kElectric>{now.state, now.lattice, now.signals});
    space.finish(now);
  }
  run(2 * kSweepDepth - 1, CopyCell<Real>{work.state, result, work.lattice.slabs});
}

/// Runs a job on the cells of a list of segments.
template <class Job>
struct OnSegments {
  const Segment* segments;
  Job job;

  MAXTON_INLINE void operator()(std::int64_t item) const {
    Segment segment = segments[item / kSegmentCells];
    const int lane = static_cast<int>(item % kSegmentCells);
    segment.first[0] += lane;
    if ((segment.cells >> lane & 1) != 0) job(segment.first);
  }
};

}  // namespace maxton::fdtd::gpu
