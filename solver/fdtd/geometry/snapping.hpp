#pragma once

#include "solver/fdtd/geometry/solid.hpp"
#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// Whether a box spans less than a cell along an axis.
bool is_thin(const Bounds& bounds, const Grid& grid, int axis);

/// The thickness that a plate with this normal needs, somewhere within some bounds, so that no face
/// of a cell reaches both of its sides.
double least_thickness(const Vec3& normal, const Bounds& bounds, const Grid& grid);

/// Whether a solid is thick enough everywhere for the grid to follow its exact surface.
bool is_thick(const Solid& solid, const Grid& grid);

/// Moves a solid's faces to the nearest grid planes. Thin metal becomes a sheet or a wire, and a
/// thin gap a slit of one cell.
Solid snap(Solid solid, const Grid& grid, bool opaque);

/// Whether a snapped solid makes any edge metal, or can open one.
bool holds_an_edge(const Solid& snapped, const Grid& grid);

}  // namespace maxton::fdtd
