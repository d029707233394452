#pragma once

// The GPU's plain loops over cells.

#include <cub/block/block_reduce.cuh>

#include "solver/core/cuda/runtime.hpp"
#include "solver/fdtd/stepping/cuda/tile.hpp"
#include "solver/fdtd/stepping/engine.hpp"

namespace maxton::fdtd::gpu {

inline constexpr int kThreads = 256;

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
  if (volume(box) == 0) return;
  if (box[1].size() > kMostBlocks || box[2].size() > kMostBlocks) {
    const int axis = box[1].size() > box[2].size() ? 1 : 2;
    for (const IndexBox& half : halves(box, axis)) run_on_cells(half, job, stream);
    return;
  }
  const int widest = box[1].size() < 4 ? kThreads : kThreads / 4;
  const int width = std::min(static_cast<int>(std::bit_ceil<unsigned>(box[0].size())), widest);
  const int height = kThreads / width;
  const dim3 blocks(ceil_div(box[0].size(), width), ceil_div(box[1].size(), height), box[2].size());
  for_each_cell<<<blocks, dim3(width, height), 0, stream.get()>>>(job, box);
  cuda::check_launch();
}

template <class Job>
__global__ void __launch_bounds__(kThreads)
    for_each_item(const __grid_constant__ Job job, std::int64_t first, std::int64_t end) {
  const std::int64_t item = first + std::int64_t{blockIdx.x} * kThreads + threadIdx.x;
  if (item < end) job(item);
}

template <class Job>
void run_on_items(std::int64_t first, std::int64_t end, const Job& job,
                  const cuda::Stream& stream) {
  if (end <= first) return;
  const auto blocks = static_cast<unsigned>((end - first + kThreads - 1) / kThreads);
  for_each_item<<<blocks, kThreads, 0, stream.get()>>>(job, first, end);
  cuda::check_launch();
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

/// Each row of blocks copies one parcel.
template <class Real>
__global__ void __launch_bounds__(kThreads)
    copy_parcels(const __grid_constant__ PartViews<Real> state, const Parcel* parcels, Real* buffer,
                 Direction direction) {
  const Parcel parcel = parcels[blockIdx.y];
  const auto& [x, y, z] = parcel.cells;
  for (std::int64_t i = blockIdx.x * kThreads + threadIdx.x; i < volume(parcel.cells);
       i += std::int64_t{gridDim.x} * kThreads) {
    const std::int64_t row = i / x.size();
    const Index3 cell = {x.begin + static_cast<int>(i % x.size()),
                         y.begin + static_cast<int>(row % y.size()),
                         z.begin + static_cast<int>(row / y.size())};
    parcel.copy(state, buffer, direction, cell, 1);
  }
}

/// Parcels that one launch copies.
class ParcelList {
 public:
  explicit ParcelList(std::span<const Parcel> parcels) : parcels_(Buffer<Parcel>::on_gpu(parcels)) {
    constexpr std::int64_t kMostBlocks = 512;
    for (const Parcel& parcel : parcels) {
      blocks_ = std::clamp(volume(parcel.cells) / kThreads, blocks_, kMostBlocks);
    }
  }

  template <class Real>
  void copy(const State<Real>& state, Real* buffer, Direction direction,
            const cuda::Stream& stream) const {
    if (parcels_.size() == 0) return;
    copy_parcels<<<dim3(blocks_, parcels_.size()), kThreads, 0, stream.get()>>>(
        state.parts(), parcels_.data(), buffer, direction);
    cuda::check_launch();
  }

 private:
  Buffer<Parcel> parcels_;
  std::int64_t blocks_ = 1;
};

}  // namespace maxton::fdtd::gpu
