#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "solver/core/buffer.hpp"
#include "solver/core/cuda/runtime.hpp"
#include "solver/core/device.hpp"

namespace maxton {
namespace {

using cuda::check;

// CUDA's own choice of card belongs to the process too.
int card = 0;
int ranks_on_card = 1;

/// This also fails if another process holds the card exclusively.
cudaError_t open_gpu() { return cudaSetDevice(card); }

int attribute(cudaDeviceAttr which) {
  int value = 0;
  check(cudaDeviceGetAttribute(&value, which, card));
  return value;
}

std::optional<Gpu> describe_gpu() {
  if (open_gpu() != cudaSuccess) return std::nullopt;
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, card));
  std::size_t free_bytes = 0;
  std::size_t total_bytes = 0;
  check(cudaMemGetInfo(&free_bytes, &total_bytes));
  const double transfers_per_second = 2 * 1e3 * attribute(cudaDevAttrMemoryClockRate);
  return Gpu{
      .name = properties.name,
      .free_bytes = free_bytes / ranks_on_card,
      .shared_bytes_per_block = properties.sharedMemPerBlockOptin,
      .multiprocessors = properties.multiProcessorCount,
      .clock_hertz = 1e3 * attribute(cudaDevAttrClockRate),
      .bytes_per_second = transfers_per_second * properties.memoryBusWidth / 8,
      .double_slowdown = attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio),
  };
}

/// The default stream's work can outlast its call, and the solvers' streams do not wait for it.
void finish_default_stream() { check(cudaStreamSynchronize(nullptr)); }

}  // namespace

const std::optional<Gpu>& find_gpu() {
  static const std::optional<Gpu> gpu = describe_gpu();
  return gpu;
}

void assign_gpu(const Ranks& ranks) {
  int cards = 0;
  cudaDeviceProp properties{};
  if (cudaGetDeviceCount(&cards) == cudaSuccess && cards > 0) {
    card = ranks.local_rank() % cards;
    check(cudaGetDeviceProperties(&properties, card));
  }
  // A scheduler may show each rank a different card as its first, so go by the cards' identities.
  using Identity = std::array<char, sizeof(cudaUUID_t)>;
  const auto mine = std::bit_cast<Identity>(properties.uuid);
  ranks_on_card = static_cast<int>(std::ranges::count(ranks.gather_one(mine), mine));
}

std::string why_no_gpu() {
  int driver_version = 0;
  cudaDriverGetVersion(&driver_version);
  return driver_version == 0 ? "no NVIDIA driver is installed" : cudaGetErrorString(open_gpu());
}

detail::Allocation detail::allocate_with_cuda(Memory memory, std::size_t bytes) {
  void* start = nullptr;
  if (memory == Memory::pinned) {
    check(cudaMallocHost(&start, bytes));
    std::memset(start, 0, bytes);
    return {start, [](void* pointer) { cudaFreeHost(pointer); }};
  }
  check(cudaMalloc(&start, bytes));
  Allocation allocation{start, [](void* pointer) { cudaFree(pointer); }};
  check(cudaMemset(start, 0, bytes));
  finish_default_stream();
  return allocation;
}

void detail::copy_to_gpu(void* to, const void* from, std::size_t bytes) {
  check(cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice));
  finish_default_stream();
}

}  // namespace maxton
