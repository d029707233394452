#pragma once

// A frame comes split as the grid is. It is written as slabs, which lie unbroken in an HDF5 file,
// and share a plane with their neighbours as ParaView needs.

#include <vector>

#include "solver/core/ranks.hpp"
#include "solver/core/results.hpp"

namespace maxton::app {

/// The slabs of the first ranks. A small frame has fewer slabs than there are ranks.
std::vector<IndexBox> slabs_of(const GridFrame& frame, int ranks);

/// The frame with this rank's slab as its part. Collective.
GridFrame gather_slab(GridFrame frame, const Ranks& ranks);

}  // namespace maxton::app
