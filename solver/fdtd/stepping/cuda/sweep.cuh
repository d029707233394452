#pragma once

#include <utility>

#include "solver/fdtd/stepping/cuda/tile_march.cuh"

namespace maxton::fdtd::gpu {

/// One launch serves all kinds of tile, so that the card works through them in the order given.
template <class Real, int... kKinds>
__global__ void __launch_bounds__(kLanes* kWarps, 1)
    sweep_tiles(const __grid_constant__ Sweep<Real> sweep, const Tile* __restrict__ tiles,
                std::integer_sequence<int, kKinds...> /*kinds*/) {
  __shared__ double shared[kSharedRows];
  const Tile tile = tiles[blockIdx.x];
  (void)((tile.kind.number() == kKinds &&
          (TileMarch<Real, TileKind::numbered(kKinds)>(sweep, tile, shared).run(), true)) ||
         ...);
}

template <class Real>
void launch(const Sweep<Real>& sweep, const Buffer<Tile>& tiles, const cuda::Stream& stream) {
  sweep_tiles<<<tiles.size(), dim3(kLanes, kWarps), 0, stream.get()>>>(
      sweep, tiles.data(), std::make_integer_sequence<int, TileKind::kCount>());
  cuda::check_launch();
}

}  // namespace maxton::fdtd::gpu
