#pragma once

// Which edges are metal where it is a staircase.

#include <span>

#include "solver/fdtd/geometry/placement.hpp"

namespace maxton::fdtd {

struct EdgeSite {
  /// Just to each side of its middle, since an edge in the metal's surface is metal.
  std::array<Vec3, 4> probes;
  /// The face across its middle, whose corners are the centres of the four cells round it. The
  /// edges whose dual faces a surface meets close it without a gap, and those of a line join up.
  Bounds dual_face;
};

/// The topmost of some pieces, from the top down, whose staircase holds the edge; or null.
const Piece* staircase_on(const EdgeSite& edge, std::span<const Piece* const> pieces,
                          const Grid& grid);

/// Whether a later piece leaves a wall of metal that is too thin for the grid to follow.
bool leaves_thin_wall(const Piece& later, const Piece& metal, const Grid& grid);

}  // namespace maxton::fdtd
