#pragma once

#include <vector>

#include "solver/fdtd/stepping/cuda/zone.hpp"
#include "solver/fdtd/stepping/lattice.hpp"

namespace maxton::fdtd::gpu {

/// Covers the owned cells with tiles, but for those that the zone makes needless, in the order to
/// run them. The lattice is in host memory.
template <class Real>
std::vector<Tile> cut_into_tiles(const Domain& domain, const Lattice<Real>& lattice,
                                 const Zone& zone, int multiprocessors);

}  // namespace maxton::fdtd::gpu
