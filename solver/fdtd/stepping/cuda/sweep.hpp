#pragma once

#include "solver/core/cuda/runtime.hpp"
#include "solver/fdtd/stepping/cuda/tile.hpp"
#include "solver/fdtd/stepping/lattice.hpp"
#include "solver/fdtd/stepping/state.hpp"

namespace maxton::fdtd::gpu {

/// kSweepDepth time steps, from one copy of the state into another of the same layout.
template <class Real>
struct Sweep {
  StateView<Real> from;
  StateView<Real> to;
  Lattice<Real> lattice;
  Signals<Real> signals;
};

template <class Real>
void launch(const Sweep<Real>& sweep, const Buffer<Tile>& tiles, const cuda::Stream& stream);

}  // namespace maxton::fdtd::gpu
