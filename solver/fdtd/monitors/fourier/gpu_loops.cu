#include <algorithm>

#include "solver/core/cuda/runtime.hpp"
#include "solver/fdtd/monitors/fourier/loops.hpp"

namespace maxton::fdtd::gpu {
namespace {

constexpr int kGatherThreads = 256;
constexpr int kRowsPerThread = 8;

__global__ void __launch_bounds__(kGatherThreads) gather(const __grid_constant__ Gather job) {
  const std::int64_t i = std::int64_t{blockIdx.x} * kGatherThreads + threadIdx.x;
  if (i < job.count) job(i);
}

/// Blocks that follow each other take the same values, whose samples then stay in the cache.
__global__ void __launch_bounds__(Accumulate::kValuesAtOnce)
    accumulate(const __grid_constant__ Accumulate job, int row_groups) {
  const int row = static_cast<int>(blockIdx.x % row_groups) * kRowsPerThread;
  const std::int64_t value =
      std::int64_t{blockIdx.x / row_groups} * Accumulate::kValuesAtOnce + threadIdx.x;
  const int rows = job.rows - row;
  double sums[kRowsPerThread];
#pragma unroll
  for (int r = 0; r < kRowsPerThread; ++r) {
    sums[r] = r < rows ? job.sums[(row + r) * job.pitch + value] : 0;
  }
  for (int s = 0; s < job.batch; ++s) {
    const double sample = job.samples[s * job.pitch + value];
    const double* phases = job.phases + std::int64_t{s} * job.rows + row;
#pragma unroll
    for (int r = 0; r < kRowsPerThread; ++r) {
      if (r < rows) sums[r] = MulAdd(phases[r], sample, sums[r]);
    }
  }
#pragma unroll
  for (int r = 0; r < kRowsPerThread; ++r) {
    if (r < rows) job.sums[(row + r) * job.pitch + value] = sums[r];
  }
}

class GpuLoops final : public FourierLoops {
 public:
  void run(const Gather& job) const override {
    if (job.count == 0) return;
    const auto blocks = static_cast<unsigned>((job.count + kGatherThreads - 1) / kGatherThreads);
    gather<<<blocks, kGatherThreads, 0, stream_.get()>>>(job);
    finish();
  }

  void run(const Accumulate& job) const override {
    const int row_groups = (job.rows + kRowsPerThread - 1) / kRowsPerThread;
    const auto blocks = static_cast<unsigned>(job.pitch / Accumulate::kValuesAtOnce * row_groups);
    if (blocks == 0) return;
    accumulate<<<blocks, Accumulate::kValuesAtOnce, 0, stream_.get()>>>(job, row_groups);
    finish();
  }

  void run(const RowCopy& job) const override {
    // A copy in two dimensions takes no pitch over 2 GiB.
    constexpr std::int64_t kLongestPitch = 1 << 27;
    constexpr std::size_t kSize = sizeof(double);
    if (job.width == 0) return;
    if (std::max(job.to_pitch, job.from_pitch) <= kLongestPitch) {
      cuda::check(cudaMemcpy2DAsync(job.to, kSize * job.to_pitch, job.from, kSize * job.from_pitch,
                                    kSize * job.width, job.rows, cudaMemcpyDefault, stream_.get()));
    } else {
      for (std::int64_t row = 0; row < job.rows; ++row) {
        stream_.copy(job.to + row * job.to_pitch, job.from + row * job.from_pitch,
                     kSize * job.width);
      }
    }
    finish();
  }

 private:
  void finish() const {
    cuda::check_launch();
    stream_.wait();
  }

  cuda::Stream stream_;
};

}  // namespace

std::unique_ptr<FourierLoops> make_fourier_loops() { return std::make_unique<GpuLoops>(); }

}  // namespace maxton::fdtd::gpu
