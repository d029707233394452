#pragma once

#include "solver/fdtd/stepping/cuda/tile.hpp"
#include "solver/fdtd/stepping/engine.hpp"

namespace maxton::fdtd::gpu {

template <class Real>
Domain make_domain(const Grid& grid) {
  constexpr int kSector = 32;
  return {grid, kSweepDepth, kSector / sizeof(Real)};
}

/// Exists only in a build with CUDA.
template <class Real>
std::unique_ptr<Engine<Real>> make_engine(const Model<Real>& model, const EngineSettings& settings);

}  // namespace maxton::fdtd::gpu
