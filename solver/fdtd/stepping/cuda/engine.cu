#include <optional>

#include "solver/core/buffer_pool.hpp"
#include "solver/fdtd/stepping/cuda/engine.hpp"
#include "solver/fdtd/stepping/cuda/halo_exchange.hpp"
#include "solver/fdtd/stepping/cuda/loops.cuh"
#include "solver/fdtd/stepping/cuda/sweep.hpp"
#include "solver/fdtd/stepping/cuda/tiling.hpp"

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
  const IndexBox window = intersection(grown(tile.owned, kSweepDepth), domain.reach);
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

template <class Real>
class GpuEngine final : public Engine<Real> {
 public:
  GpuEngine(Model<Real> given, const EngineSettings& settings)
      : model_(std::move(given)),
        domain_(model_.domain()),
        lattice_(model_.lattice([&](const auto& table) { return upload(table); })),
        state_(Memory::device, domain_),
        drive_(Memory::device,
               std::size_t{1} * settings.most_steps * model_.signals().drive_columns),
        record_(Memory::pinned,
                std::size_t{1} * settings.most_steps * model_.signals().record_columns),
        signals_(model_.signals(drive_.data(), record_.data())),
        frames_(settings.frames.begin(), settings.frames.end()),
        outgoing_(settings.halo.outgoing),
        incoming_(settings.halo.incoming),
        exchange_(settings) {
    if (settings.scheme != Scheme::sweeps) return;
    spare_.emplace(Memory::device, domain_);
    std::vector<Tile> tiles =
        cut_into_tiles(domain_, model_.lattice(), find_gpu().value().multiprocessors);
    // A lone rank has nothing to wait for, so one launch serves it best.
    const auto inner = std::ranges::stable_partition(tiles, [&](const Tile& tile) {
      return settings.ranks.size() == 1 || touches_halo(tile, domain_);
    });
    edge_tiles_ = Buffer<Tile>::on_gpu({tiles.begin(), inner.begin()});
    inner_tiles_ = Buffer<Tile>::on_gpu(inner);
  }

  std::span<const Real> advance(int steps, const SignalSource& source) override {
    const std::vector<Real> drive = model_.drive(steps, source);
    stream_.copy(drive_.data(), drive.data(), drive.size() * sizeof(Real));
    int done = 0;
    for (; spare_ && done + kSweepDepth <= steps; done += kSweepDepth) sweep(signals_.after(done));
    for (; done < steps; ++done) {
      step_in_two_passes(domain_, state_, lattice_, signals_.after(done), runner());
      refill_halos();
    }
    stream_.wait();
    return record_.span().first(static_cast<std::size_t>(steps) * signals_.record_columns);
  }

  [[nodiscard]] View3D<Real> fields(int /*part*/) const override { return state_.view().fields; }

  Norms measure(const IndexBox& cells) override {
    sum_squares<<<kMeasuringBlocks, kThreads, 0, stream_.get()>>>(state_.view().fields, cells,
                                                                  sums_.data());
    cuda::check_launch();
    stream_.wait();
    return sum(sums_.span());
  }

  Capture<Real> capture(int frame) override {
    FrameChannel<Real>& channel = frames_[frame];
    std::shared_ptr<Real> values = channel.pool.borrow();
    stream_.follow(channel.copied);
    runner()(channel.layout.points, SampleFrame<Real>{state_.view().fields, lattice_,
                                                      channel.layout, channel.gathered.data()});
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
    list.copy(state_, buffer.data(), direction, stream_);
    if (direction == Direction::pack) stream_.copy(values.data(), buffer.data(), buffer.bytes());
    stream_.wait();
  }

  void refill_halos() override {
    outgoing_.copy(state_, exchange_.outbox(), Direction::pack, stream_);
    incoming_.copy(state_, exchange_.trade(stream_), Direction::unpack, stream_);
  }

 private:
  /// The halos travel while the inner tiles are stepped.
  void sweep(const Signals<Real>& signals) {
    const Sweep<Real> work{with_all_memories(state_.view()), spare_->view(), lattice_, signals};
    const bool overlaps = inner_tiles_.size() > 0;
    if (overlaps) inner_stream_.follow(stream_);
    launch(work, edge_tiles_, stream_);
    if (overlaps) launch(work, inner_tiles_, inner_stream_);
    std::swap(state_, *spare_);
    refill_halos();
    if (overlaps) stream_.follow(inner_stream_);
  }

  template <class T>
  const T* upload(const Buffer<T>& table) {
    tables_.push_back(Buffer<std::byte>::on_gpu(std::as_bytes(table.span())));
    return reinterpret_cast<const T*>(tables_.back().data());
  }

  [[nodiscard]] auto runner() const {
    return [this](const IndexBox& box, const auto& job) { run_on_cells(box, job, stream_); };
  }

  Model<Real> model_;
  Domain domain_;
  std::vector<Buffer<std::byte>> tables_;
  Lattice<Real> lattice_;
  State<Real> state_;
  /// Where a sweep writes.
  std::optional<State<Real>> spare_;
  Buffer<Tile> edge_tiles_;
  Buffer<Tile> inner_tiles_;
  Buffer<Real> drive_;
  /// Kernels write these two straight to the host, so they never queue behind a frame's copy.
  Buffer<Real> record_;
  Buffer<Norms> sums_{Memory::pinned, kMeasuringBlocks};
  Signals<Real> signals_;
  std::vector<FrameChannel<Real>> frames_;
  ParcelList outgoing_;
  ParcelList incoming_;
  HaloExchange<Real> exchange_;
  cuda::Stream stream_{/*urgent=*/true};
  cuda::Stream inner_stream_;
  cuda::Stream output_stream_;
};

}  // namespace

template <class Real>
std::unique_ptr<Engine<Real>> make_engine(Model<Real> model, const EngineSettings& settings) {
  return std::make_unique<GpuEngine<Real>>(std::move(model), settings);
}

template std::unique_ptr<Engine<float>> make_engine(Model<float>, const EngineSettings&);
template std::unique_ptr<Engine<double>> make_engine(Model<double>, const EngineSettings&);

}  // namespace maxton::fdtd::gpu
