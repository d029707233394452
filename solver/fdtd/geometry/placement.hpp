#pragma once

#include <vector>

#include "solver/fdtd/geometry/solid.hpp"
#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// An object, or one of its periodic images, as it lies on the grid.
struct Piece {
  Solid exact;
  /// With its flat faces on the nearest grid planes. Decides which edges are metal.
  Solid snapped;
  /// An index into the scene's objects.
  int object = 0;
  /// Metal that the field does not get through. An edge is wholly inside it or outside, since an
  /// average with even a sliver of it would be metal too.
  bool opaque = false;
  /// A perfect conductor that keeps its exact surface.
  bool conformal = false;
};

/// Places the objects, from the bottom up. Throws SceneError for one that the grid would miss.
std::vector<Piece> place_objects(const Scene& scene, const Grid& grid);

/// Whether a later piece removes the metal at a point of `metal.snapped`.
bool covers(const Piece& later, const Piece& metal, Vec3 point, const Grid& grid);

bool is_opaque(const Material& material, double thickness, const Grid& grid, const Band& band);

}  // namespace maxton::fdtd
