#pragma once

#include "solver/fdtd/media/media.hpp"
#include "solver/fdtd/stepping/bricks.hpp"

namespace maxton::fdtd {

/// The coefficients of every edge in a box of cells. The shared entries are the geometry's media.
template <class Real>
Bricks<Real> lay_out_media(const Media& media, const IndexBox& cells);

/// How many entries lay_out_media would make.
std::int64_t count_medium_entries(const Geometry& geometry, const IndexBox& cells);

}  // namespace maxton::fdtd
