// Each precision has a file of its own, so that the two compile side by side.

#include "solver/fdtd/stepping/cuda/sweep.cuh"

namespace maxton::fdtd::gpu {

template void launch(const Sweep<float>&, const Buffer<Tile>&, const cuda::Stream&);
template std::size_t sweep_shared_bytes<float>();

}  // namespace maxton::fdtd::gpu
