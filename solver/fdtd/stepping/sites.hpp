#pragma once

#include "solver/fdtd/interpolation.hpp"
#include "solver/fdtd/stepping/lattice.hpp"

namespace maxton::fdtd {

/// Marks the values that are driven or recorded. Entry 0 is the brick with none.
Bricks<Site> lay_out_sites(const Domain& domain, const Columns& driven, const Columns& recorded);

}  // namespace maxton::fdtd
