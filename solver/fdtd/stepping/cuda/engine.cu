#include <optional>

#include "solver/core/buffer_pool.hpp"
#include "solver/fdtd/stepping/cuda/engine.hpp"
#include "solver/fdtd/stepping/cuda/halo_exchange.hpp"
#include "solver/fdtd/stepping/cuda/loops.cuh"
#include "solver/fdtd/stepping/cuda/sweep.hpp"
#include "solver/fdtd/stepping/cuda/tiling.hpp"
#include "solver/fdtd/stepping/workspace.hpp"

namespace maxton::fdtd::gpu {
namespace {

constexpr int kMeasuringBlocks = 1024;

/// Some kinds of tile read the memory of an absorber that the scene lacks. Any finite values do.
template <class Real>
StateView<Real> with_all_memories(StateView<Real> state) {
  for (View3D<Real>& memory : state.memory) memory = memory.data != nullptr ? memory : state.fields;
  return state;
}

/// Such a tile reads the neighbours' values, and makes those that they read.
bool touches_halo(const Tile& tile, const Domain& domain) {
  const IndexBox window = intersection(grown(tile.owned, kSweepDepth + domain.lag), domain.reach);
  return volume(window) > volume(intersection(window, domain.owned));
}

/// Frames are gathered on the card, and copied out while stepping goes on.
template <class Real>
struct FrameChannel {
  explicit FrameChannel(const FrameLayout& layout)
      : layout(layout),
        gathered(Memory::device, layout.values()),
        pool(Memory::pinned, layout.values()) {}

  FrameLayout layout;
  Buffer<Real> gathered;
  BufferPool<Real> pool;
  cuda::Event copied;
};

struct Loops {
  static constexpr Memory kMemory = Memory::device;

  template <class Job>
  void cells(const IndexBox& box, const Job& job) const {
    run_on_cells(box, job, stream);
  }
  template <class Job>
  void segments(const Buffer<Segment>& list, const Job& job) const {
    run_on_items(0, std::ssize(list.span()) * kSegmentCells, OnSegments<Job>{list.data(), job},
                 stream);
  }
  template <class Real>
  void finish(const SparseView<Real>& sparse, Real* fields, Real* record, Range rows) const {
    finish_rows<1>(sparse, fields, record, rows,
                   [&](std::int64_t first, std::int64_t end, const auto& job) {
                     run_on_items(first, end, job, stream);
                   });
  }
  void copy(void* to, const void* from, std::size_t bytes) const { stream.copy(to, from, bytes); }

  const cuda::Stream& stream;
};

template <class Real>
class GpuEngine final : public Engine<Real> {
 public:
  GpuEngine(Model<Real> model, const EngineSettings& settings)
      : space_(std::move(model), settings, loops_),
        frames_(settings.frames.begin(), settings.frames.end()),
        outgoing_(settings.halo.outgoing),
        incoming_(settings.halo.incoming),
        exchange_(settings) {
    if (settings.scheme != Scheme::sweeps) return;
    const Domain& domain = space_.domain();
    spare_.emplace(Memory::device, domain);
    const Zone zone(space_.model());
    std::ranges::transform(zone.passes, zone_passes_.begin(), Buffer<Segment>::on_gpu);
    std::vector<Tile> tiles =
        cut_into_tiles(domain, space_.model().lattice(), zone, find_gpu().value().multiprocessors);
    // A lone rank has nothing to wait for, and a zone waits for all tiles.
    const auto inner = std::ranges::stable_partition(tiles, [&](const Tile& tile) {
      return settings.ranks.size() == 1 || has_zone() || touches_halo(tile, domain);
    });
    edge_tiles_ = Buffer<Tile>::on_gpu({tiles.begin(), inner.begin()});
    inner_tiles_ = Buffer<Tile>::on_gpu(inner);
  }

  std::span<const Real> advance(int steps, const SignalSource& source) override {
    space_.prepare(steps, source);
    int done = 0;
    for (; spare_ && done + kSweepDepth <= steps; done += kSweepDepth) sweep(done);
    for (; done < steps; ++done) {
      space_.step_in_two_passes(done);
      refill_halos();
    }
    stream_.wait();
    return space_.record(steps);
  }

  [[nodiscard]] View3D<Real> fields(int part) const override {
    return space_.state().view(part).fields;
  }
  [[nodiscard]] const Model<Real>& model() const override { return space_.model(); }

  Norms measure(const IndexBox& cells) override {
    for (int part = 0; part < space_.parts(); ++part) {
      sum_squares<<<kMeasuringBlocks, kThreads, 0, stream_.get()>>>(
          fields(part), cells, sums_.data() + std::int64_t{part} * kMeasuringBlocks);
      cuda::check_launch();
    }
    stream_.wait();
    return sum(sums_.span());
  }

  Capture<Real> capture(int frame) override {
    FrameChannel<Real>& channel = frames_[frame];
    std::shared_ptr<Real> values = channel.pool.borrow();
    stream_.follow(channel.copied);
    loops_.cells(channel.layout.points, space_.sampler(channel.layout, channel.gathered.data()));
    output_stream_.follow(stream_);
    output_stream_.copy(values.get(), channel.gathered.data(), channel.gathered.bytes());
    channel.copied = cuda::Event();
    output_stream_.record(channel.copied);
    return {std::move(values), [copied = channel.copied] { copied.wait(); }};
  }

  void copy(const Parcel& parcel, std::span<Real> values, Direction direction) override {
    const Buffer<Real> buffer(Memory::device, values.size());
    const ParcelList list({&parcel, 1});
    if (direction == Direction::unpack) stream_.copy(buffer.data(), values.data(), buffer.bytes());
    list.copy(space_.state(), buffer.data(), direction, stream_);
    if (direction == Direction::pack) stream_.copy(values.data(), buffer.data(), buffer.bytes());
    stream_.wait();
  }

  void copy_sparse(std::span<Real> values, Direction direction) override {
    space_.copy_sparse(values, direction);
    stream_.wait();
  }

  void refill_halos() override {
    outgoing_.copy(space_.state(), exchange_.outbox(), Direction::pack, stream_);
    space_.complete_outbox(exchange_.outbox());
    Real* inbox = exchange_.trade(stream_);
    incoming_.copy(space_.state(), inbox, Direction::unpack, stream_);
    space_.unpack_sparse(inbox);
  }

 private:
  [[nodiscard]] bool has_zone() const { return zone_passes_.back().size() > 0; }

  /// The halos travel while the inner tiles are stepped.
  void sweep(int first_step) {
    const bool overlaps = inner_tiles_.size() > 0;
    if (overlaps) inner_stream_.follow(stream_);
    for (int part = 0; part < space_.parts(); ++part) {
      const Work<Real> work = space_.work(part).after(first_step);
      const Sweep<Real> tiled{with_all_memories(work.state), spare_->view(part), work.lattice,
                              work.signals};
      if (edge_tiles_.size() > 0) launch(tiled, edge_tiles_, stream_);
      if (overlaps) launch(tiled, inner_tiles_, inner_stream_);
      if (!has_zone()) continue;
      step_zone(space_, work, tiled.to,
                [&](int pass, const auto& job) { loops_.segments(zone_passes_[pass], job); });
    }
    std::swap(space_.state(), *spare_);
    refill_halos();
    if (overlaps) stream_.follow(inner_stream_);
  }

  cuda::Stream stream_{/*urgent=*/true};
  cuda::Stream inner_stream_;
  cuda::Stream output_stream_;
  Loops loops_{stream_};
  Workspace<Real, Loops> space_;
  /// Where a sweep writes.
  std::optional<State<Real>> spare_;
  Buffer<Tile> edge_tiles_;
  Buffer<Tile> inner_tiles_;
  std::array<Buffer<Segment>, 2 * kSweepDepth> zone_passes_;
  /// Kernels write these straight to the host, so they never queue behind a frame's copy.
  Buffer<Norms> sums_{Memory::pinned, std::size_t{2} * kMeasuringBlocks};
  std::vector<FrameChannel<Real>> frames_;
  ParcelList outgoing_;
  ParcelList incoming_;
  HaloExchange<Real> exchange_;
};

}  // namespace

template <class Real>
std::unique_ptr<Engine<Real>> make_engine(Model<Real> model, const EngineSettings& settings) {
  return std::make_unique<GpuEngine<Real>>(std::move(model), settings);
}

template std::unique_ptr<Engine<float>> make_engine(Model<float>, const EngineSettings&);
template std::unique_ptr<Engine<double>> make_engine(Model<double>, const EngineSettings&);

}  // namespace maxton::fdtd::gpu
