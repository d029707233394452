#pragma once

#include <algorithm>

#include "solver/fdtd/stepping/cuda/tile_march.cuh"

namespace maxton::fdtd::gpu {

using AllKinds = std::make_integer_sequence<int, TileKind::kCount>;

template <class Real, int... kNumbers>
constexpr std::size_t most_shared_bytes(std::integer_sequence<int, kNumbers...> /*kinds*/) {
  return sizeof(Board<Real>) +
         std::max({Feed<Real, TileKind::numbered(kNumbers).compiled()>::kSharedBytes...});
}

template <class Real>
MAXTON_DEVICE void fill_board(const Lattice<Real>& lattice, const Tile& tile, Board<Real>& board) {
  static_assert(kTileThreads >= kMostPlanes);
  const int plane = static_cast<int>(threadIdx.y * kLanes + threadIdx.x);
  const int z = tile.lowest_plane() + plane;
  if (z >= tile.owned[2].end + kSweepDepth) return;
  board.sites[plane] = tile.sites[plane];
  unrolled<2>([&](int field) {
    const Derivative<Real>& tables = lattice.derivative(3 * field, 2);
    board.along_z[plane][field] = {tables.scale[z], tables.decay[z], tables.gain[z]};
  });
}

template <class Real, TileKind kKind>
MAXTON_DEVICE bool march_if_of_kind(const Sweep<Real>& sweep, const Tile& tile,
                                    Board<Real>& board) {
  if constexpr (kKind == kKind.compiled()) {
    if (tile.kind == kKind) {
      TileMarch<Real, kKind>(sweep, tile, board)
          .run(tile.first_plane, tile.owned[2].end + kSweepDepth - 1);
      return true;
    }
  }
  return false;
}

/// One launch serves all kinds of tile, so that the card works through them in the order given.
template <class Real, int... kNumbers>
__global__ void __launch_bounds__(kTileThreads, 1)
    sweep_tiles(const __grid_constant__ Sweep<Real> sweep, const Tile* __restrict__ tiles,
                std::integer_sequence<int, kNumbers...> /*kinds*/) {
// Turing has too little shared memory to run this, so the build spares itself the time.
#if __CUDA_ARCH__ != 750
  extern __shared__ double2 shared[];
  auto& board = *reinterpret_cast<Board<Real>*>(shared);
  const Tile& tile = tiles[blockIdx.x];
  fill_board(sweep.lattice, tile, board);
  (void)(march_if_of_kind<Real, TileKind::numbered(kNumbers)>(sweep, tile, board) || ...);
#endif
}

template <class Real>
std::size_t sweep_shared_bytes() {
  return most_shared_bytes<Real>(AllKinds());
}

template <class Real>
void launch(const Sweep<Real>& sweep, const Buffer<Tile>& tiles, const cuda::Stream& stream) {
  void (*kernel)(Sweep<Real>, const Tile*, AllKinds) = sweep_tiles;
  const auto bytes = static_cast<int>(sweep_shared_bytes<Real>());
  cuda::check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  kernel<<<tiles.size(), dim3(kLanes, kWarps), bytes, stream.get()>>>(sweep, tiles.data(),
                                                                      AllKinds());
  cuda::check_launch();
}

}  // namespace maxton::fdtd::gpu
