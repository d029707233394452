#pragma once

// Conformal conductors: Faraday's law holds round the part of each face that is open.

#include "solver/fdtd/geometry/geometry.hpp"

namespace maxton::fdtd {

/// Whether the scene may have edges and faces that lie partly in a conformal conductor.
bool has_conformal_metal(const Scene& scene, const Grid& grid);

/// The share of an edge that lies outside conformal and perfect conductors.
double open_length(const Geometry& geometry, const Geometry::Stack& stack, const Index3& cell,
                   int axis);

/// The same for a face, enlarged where it is too small for its edges to be stepped stably.
double open_area(const Geometry& geometry, const Grid& grid, const Geometry::Stack& stack,
                 const Index3& cell, int axis);

/// Shortens the time step if any face is cut.
void allow_for_cut_cells(const Scene& scene, Grid& grid);

}  // namespace maxton::fdtd
