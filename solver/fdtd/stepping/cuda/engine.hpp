#pragma once

#include "solver/fdtd/stepping/cuda/tile.hpp"
#include "solver/fdtd/stepping/engine.hpp"

namespace maxton::fdtd::gpu {

// These exist only in a build with CUDA.

/// The shared memory that a card must offer a block, to run sweeps.
template <class Real>
std::size_t sweep_shared_bytes();

template <class Real>
std::unique_ptr<Engine<Real>> make_engine(Model<Real> model, const EngineSettings& settings);

}  // namespace maxton::fdtd::gpu
