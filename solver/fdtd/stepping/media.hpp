#pragma once

#include "solver/fdtd/geometry/geometry.hpp"
#include "solver/fdtd/stepping/bricks.hpp"

namespace maxton::fdtd {

/// A medium's part in the update E <- keep E + gain curl H.
struct MediumCoefficients {
  double keep = 0;
  double gain = 0;
};

MediumCoefficients coefficients_of(const Medium& medium, double time_step);

/// The coefficients of every edge in a box of cells. The shared entries are the geometry's media.
template <class Real>
Bricks<Real> lay_out_media(const Geometry& geometry, const IndexBox& cells, double time_step);

/// How many entries lay_out_media would make.
std::int64_t count_medium_entries(const Geometry& geometry, const IndexBox& cells);

}  // namespace maxton::fdtd
