#pragma once

#include <vector>

#include "solver/fdtd/stepping/cuda/tile.hpp"
#include "solver/fdtd/stepping/lattice.hpp"

namespace maxton::fdtd::gpu {

/// Covers the owned cells with tiles, in the order to run them. The lattice is in host memory.
template <class Real>
std::vector<Tile> cut_into_tiles(const Domain& domain, const Lattice<Real>& lattice,
                                 int multiprocessors);

}  // namespace maxton::fdtd::gpu
