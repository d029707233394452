#include <cub/block/block_reduce.cuh>
#include <optional>

#include "solver/core/buffer_pool.hpp"
#include "solver/fdtd/stepping/cuda/engine.hpp"
#include "solver/fdtd/stepping/cuda/sweep.hpp"
#include "solver/fdtd/stepping/cuda/tiling.hpp"

namespace maxton::fdtd::gpu {
namespace {

constexpr int kThreads = 256;
constexpr int kMeasuringBlocks = 1024;

template <class Job>
__global__ void __launch_bounds__(kThreads)
    for_each_cell(const __grid_constant__ Job job, IndexBox box) {
  const Index3 cell = {box[0].begin + static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x),
                       box[1].begin + static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y),
                       box[2].begin + static_cast<int>(blockIdx.z)};
  if (cell[0] < box[0].end && cell[1] < box[1].end) job(cell);
}

template <class Job>
void run_on_cells(const IndexBox& box, const Job& job, const cuda::Stream& stream) {
  constexpr int kMostBlocks = 65535;
  if (box[1].size() > kMostBlocks || box[2].size() > kMostBlocks) {
    const int axis = box[1].size() > box[2].size() ? 1 : 2;
    for (const IndexBox& half : halves(box, axis)) run_on_cells(half, job, stream);
    return;
  }
  const int width = std::min(static_cast<int>(std::bit_ceil<unsigned>(box[0].size())), 64);
  const int height = kThreads / width;
  const dim3 blocks(ceil_div(box[0].size(), width), ceil_div(box[1].size(), height), box[2].size());
  for_each_cell<<<blocks, dim3(width, height), 0, stream.get()>>>(job, box);
  cuda::check_launch();
}

/// Some kinds of tile read the memory of an absorber that the scene lacks. Any finite values do.
template <class Real>
StateView<Real> with_all_memories(StateView<Real> state) {
  for (View3D<Real>& memory : state.memory) memory = memory.data != nullptr ? memory : state.fields;
  return state;
}

/// Each warp takes whole rows, and each block leaves one sum, so the order is always the same.
template <class Real>
__global__ void __launch_bounds__(kThreads)
    sum_squares(View3D<Real> fields, IndexBox box, Norms* sums) {
  constexpr int kRowsPerBlock = kThreads / kLanes;
  const std::int64_t rows = std::int64_t{box[1].size()} * box[2].size();
  Norms norms;
  for (std::int64_t row = blockIdx.x * kRowsPerBlock + threadIdx.x / kLanes; row < rows;
       row += std::int64_t{gridDim.x} * kRowsPerBlock) {
    const int y = box[1].begin + static_cast<int>(row % box[1].size());
    const int z = box[2].begin + static_cast<int>(row / box[1].size());
    std::array<Real, 2> squares{};
    for (int x = box[0].begin + static_cast<int>(threadIdx.x % kLanes); x < box[0].end;
         x += kLanes) {
      for (int c = 0; c < kComponents; ++c) {
        const Real value = fields({x, y, z}, c);
        squares[c / 3] = MulAdd(value, value, squares[c / 3]);
      }
    }
    norms = norms + Norms{squares[0], squares[1]};
  }
  norms = cub::BlockReduce<Norms, kThreads>().Sum(norms);
  if (threadIdx.x == 0) sums[blockIdx.x] = norms;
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
  GpuEngine(const Model<Real>& model, const EngineSettings& settings)
      : domain_(model.domain()),
        lattice_(model.lattice([&](const auto& table) { return upload(table); })),
        state_(Memory::device, domain_),
        drive_(Memory::device,
               std::size_t{1} * settings.most_steps * model.signals().drive_columns),
        record_(Memory::pinned,
                std::size_t{1} * settings.most_steps * model.signals().record_columns),
        signals_(model.signals(drive_.data(), record_.data())),
        frames_(settings.frames.begin(), settings.frames.end()) {
    if (settings.scheme == Scheme::sweeps) {
      spare_.emplace(Memory::device, domain_);
      tiles_ = Buffer<Tile>::on_gpu(
          cut_into_tiles(domain_, model.lattice(), find_gpu().value().multiprocessors));
    }
  }

  std::span<const Real> advance(int steps, std::span<const Real> drive) override {
    stream_.copy(drive_.data(), drive.data(), drive.size_bytes());
    int done = 0;
    for (; spare_ && done + kSweepDepth <= steps; done += kSweepDepth) {
      repeat_periods(domain_, state_, kSweepDepth, runner());
      launch(Sweep<Real>{with_all_memories(state_.view()), spare_->view(), lattice_,
                         signals_.after(done)},
             tiles_, stream_);
      std::swap(state_, *spare_);
    }
    for (; done < steps; ++done) {
      step_in_two_passes(domain_, state_, lattice_, signals_.after(done), runner());
    }
    stream_.wait();
    return record_.span().first(static_cast<std::size_t>(steps) * signals_.record_columns);
  }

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
    repeat_periods(domain_, state_, 1, runner());
    stream_.follow(channel.copied);
    runner()(channel.layout.points(), SampleFrame<Real>{state_.view().fields, lattice_,
                                                        channel.layout, channel.gathered.data()});
    const cuda::Event gathered;
    stream_.record(gathered);
    output_stream_.follow(gathered);
    output_stream_.copy(values.get(), channel.gathered.data(), channel.gathered.bytes());
    channel.copied = cuda::Event();
    output_stream_.record(channel.copied);
    return {std::move(values), [copied = channel.copied] { copied.wait(); }};
  }

 private:
  template <class T>
  const T* upload(const Buffer<T>& table) {
    tables_.push_back(Buffer<std::byte>::on_gpu(std::as_bytes(table.span())));
    return reinterpret_cast<const T*>(tables_.back().data());
  }

  [[nodiscard]] auto runner() const {
    return [this](const IndexBox& box, const auto& job) { run_on_cells(box, job, stream_); };
  }

  Domain domain_;
  std::vector<Buffer<std::byte>> tables_;
  Lattice<Real> lattice_;
  State<Real> state_;
  /// Where a sweep writes.
  std::optional<State<Real>> spare_;
  Buffer<Tile> tiles_;
  Buffer<Real> drive_;
  /// Kernels write these two straight to the host, so they never queue behind a frame's copy.
  Buffer<Real> record_;
  Buffer<Norms> sums_{Memory::pinned, kMeasuringBlocks};
  Signals<Real> signals_;
  std::vector<FrameChannel<Real>> frames_;
  cuda::Stream stream_;
  cuda::Stream output_stream_;
};

}  // namespace

template <class Real>
std::unique_ptr<Engine<Real>> make_engine(const Model<Real>& model,
                                          const EngineSettings& settings) {
  return std::make_unique<GpuEngine<Real>>(model, settings);
}

template std::unique_ptr<Engine<float>> make_engine(const Model<float>&, const EngineSettings&);
template std::unique_ptr<Engine<double>> make_engine(const Model<double>&, const EngineSettings&);

}  // namespace maxton::fdtd::gpu
