#include "solver/fdtd/sizing.hpp"

#include <omp.h>

#include <limits>
#include <set>

#include "solver/core/buffer_pool.hpp"
#include "solver/fdtd/stepping/cpu/sweep.hpp"
#include "solver/fdtd/stepping/cuda/engine.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kStretchSeconds = 0.25;
/// For what the driver takes as kernels load, and a checkpoint's piece.
constexpr double kGpuReserveBytes = 256e6;

std::int64_t count_site_bricks(const Problem& problem) {
  std::set<Index3> bricks;
  auto last = bricks.end();
  for (const DriveTerm& term : problem.sources.terms())
    last = bricks.insert(last, brick_of(term.value.cell));
  for (const auto& [value, column] : problem.probes.columns().all())
    bricks.insert(brick_of(value.cell));
  return std::ssize(bricks);
}

}  // namespace

template <class Real>
Sizing<Real>::Sizing(const Problem& problem, Device device, int ranks, std::optional<Scheme> scheme)
    : problem_(problem),
      device_(device),
      decomposition_(problem.stepped, ranks),
      scheme_(scheme.value_or(Scheme::sweeps)),
      site_bricks_(count_site_bricks(problem)),
      footprint_(measure(depth_of(scheme_))) {
  if (!scheme && device == Device::cuda && !suits_gpu_sweeps()) {
    scheme_ = Scheme::two_pass;
    footprint_ = measure(depth_of(scheme_));
  }
}

template <class Real>
Domain Sizing<Real>::domain(int rank, int depth) const {
  const int alignment = device_ == Device::cpu ? cpu::kCacheLine : gpu::kSector;
  return {problem_.stepped, decomposition_.owned_by(rank), depth, problem_.media.couples() ? 1 : 0,
          alignment / static_cast<int>(sizeof(Real))};
}

template <class Real>
int Sizing<Real>::depth_of(Scheme scheme) const {
  // A halo that has crossed a Bloch side rounds in its own way, so the last bits depend on its
  // depth. Only large grids gain enough from deep sweeps to be worth that.
  constexpr std::int64_t kLeastComplexCells = 1'000'000;
  const bool keeps_bits = problem_.stepped.is_complex() && device_ == Device::cpu &&
                          problem_.stepped.cells() < kLeastComplexCells;
  if (scheme == Scheme::two_pass || keeps_bits) return 1;
  return device_ == Device::cpu ? cpu::choose_depth(domain(0, 1), sizeof(Real)) : gpu::kSweepDepth;
}

template <class Real>
typename Sizing<Real>::Footprint Sizing<Real>::measure(int depth) const {
  constexpr double kZoneBytesPerCell = 16;
  // In three boxes, with its place in two lists.
  constexpr double kBytesPerSparseHaloValue = 3 * sizeof(Real) + 2 * sizeof(Pick);
  const auto terms = static_cast<double>(problem_.sources.terms().size());
  Footprint most;
  for (int rank = 0; rank < decomposition_.ranks(); ++rank) {
    const Domain mine = domain(rank, depth);
    const MediaCensus census(problem_.media, mine.reach);
    const std::int64_t medium_entries =
        census.mixed_bricks * (problem_.media.has_face_gains() ? 2 : 1);
    const double sparse = sizeof(Real) * (mine.parts * census.sparse_values + census.sparse_words);
    most.special_share =
        std::max(most.special_share, static_cast<double>(census.special_bricks) /
                                         static_cast<double>(volume(bricks_over(mine.reach))));
    most.sparse_values = std::max(most.sparse_values, census.sparse_values);
    most.zone = std::max(
        most.zone, kZoneBytesPerCell *
                       static_cast<double>(census.special_bricks * volume(cells_of(Index3{}))));
    most.sums = std::max(most.sums, problem_.sums_device_bytes(mine.owned));
    most.sparse = std::max(most.sparse, sparse);
    std::int64_t frame_values = 0;
    for (const FrameSeries& series : problem_.snapshots)
      frame_values += series.layout.within(mine.owned).values();
    const std::int64_t halo_cells = volume(mine.reach) - volume(mine.owned);
    most.state = std::max(most.state, State<Real>::bytes_for(mine));
    most.model = std::max(most.model, Bricks<Real>::bytes_for(mine.stored, medium_entries) +
                                          Bricks<Site>::bytes_for(mine.stored, site_bricks_) +
                                          sizeof(DriveTap<Real>) * terms);
    most.frames = std::max(most.frames, sizeof(Real) * static_cast<double>(frame_values));
    // An outbox and two inboxes, with room for the absorber's share.
    most.halos = std::max(most.halos, mine.parts * static_cast<double>(halo_cells) *
                                          (sizeof(Real) * 4.0 * kComponents +
                                           kBytesPerSparseHaloValue * census.sparse_values /
                                               static_cast<double>(volume(mine.reach))));
  }
  return most;
}

/// Sweeps need room for a second copy, enough tiles to fill the card, tiles that are not mostly
/// rim or stepped again in the zone, and planes that 32-bit offsets can span.
template <class Real>
bool Sizing<Real>::suits_gpu_sweeps() const {
  constexpr std::int64_t kLeastCells = 1'000'000;
  constexpr int kLeastSide = 8;
  constexpr double kMostSpecialShare = 0.7;
  const Gpu card = typical_gpu();
  if constexpr (kBuiltWithCuda) {
    if (gpu::sweep_shared_bytes<Real>() > card.shared_bytes_per_block) return false;
  }
  const Domain last = domain(decomposition_.ranks() - 1, gpu::kSweepDepth);
  const IndexBox plane = grown({last.stored[0], last.stored[1], Range{}}, kBrickWidth);
  const std::int64_t plane_bytes = volume(plane) / plane[2].size() * kComponents * sizeof(Real);
  return gpu_bytes() <= static_cast<double>(card.free_bytes) && volume(last.owned) >= kLeastCells &&
         footprint_.special_share <= kMostSpecialShare &&
         std::ranges::min(last.owned, {}, &Range::size).size() >= kLeastSide &&
         plane_bytes <= std::numeric_limits<std::uint32_t>::max();
}

template <class Real>
double Sizing<Real>::gpu_bytes() const {
  const Footprint& bytes = footprint_;
  return (scheme_ == Scheme::sweeps ? 2 * bytes.state + bytes.zone : bytes.state) + bytes.model +
         bytes.sparse + bytes.sums + bytes.frames + bytes.halos + kGpuReserveBytes;
}

template <class Real>
double Sizing<Real>::seconds_per_step() const {
  if (device_ == Device::cpu) {
    constexpr double kBytesPerCoreSecond = 22e9;
    return (footprint_.state + 2 * footprint_.sparse) /
           (kBytesPerCoreSecond * std::pow(omp_get_max_threads(), 0.8));
  }
  constexpr double kLaunchSeconds = 10e-6;
  const double trips = scheme_ == Scheme::sweeps ? 1.3 : 4;
  const int launches = (problem_.stepped.is_complex() ? 2 : 1) * (footprint_.sparse > 0 ? 2 : 1);
  return launches * kLaunchSeconds +
         (trips * footprint_.state + 2 * footprint_.sparse) / typical_gpu().bytes_per_second;
}

template <class Real>
Pace Sizing<Real>::pace() const {
  return {scheme_, depth_of(scheme_), kStretchSeconds / seconds_per_step()};
}

template <class Real>
Demand Sizing<Real>::demand() const {
  const Footprint& bytes = footprint_;
  // Tables are copied once to be written.
  const double host =
      bytes.model + bytes.sparse + bytes.halos + BufferPool<Real>::kCapacity * bytes.frames +
      2 * problem_.table_bytes() + problem_.sums_host_bytes() +
      2.0 * sizeof(DriveTerm) * static_cast<double>(problem_.sources.terms().size());
  const double seconds =
      static_cast<double>(problem_.stop_rule.expected_steps()) * seconds_per_step();
  return device_ == Device::cpu ? Demand{host + bytes.state + bytes.sums, 0, seconds}
                                : Demand{host, gpu_bytes(), seconds};
}

int Pace::stretch(int columns) const {
  constexpr double kMostSignals = 1 << 24;
  constexpr double kMostSteps = 240;
  static_assert(kMostSteps + 16 <= kLongestStretch);
  const double steps = std::min({lively_steps, kMostSignals / std::max(columns, 1), kMostSteps});
  return round_up(static_cast<int>(std::ceil(steps)), depth);
}

template class Sizing<float>;
template class Sizing<double>;

}  // namespace maxton::fdtd
