#pragma once

#include <vector>

#include "solver/fdtd/geometry/solid.hpp"
#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// An object, or one of its periodic images, as it lies on the grid.
struct Piece {
  Solid exact;
  /// With its flat faces on the nearest grid planes. Decides which edges a staircase makes metal.
  Solid snapped;
  /// An index into the scene's objects.
  int object = 0;
  /// Metal that the field does not get through. It is left out of averages, since one with even a
  /// sliver of it would be metal too.
  bool opaque = false;
  /// A conductor that keeps its exact surface. Other opaque metal is a staircase.
  bool conformal = false;
  /// A staircase with thin walls that snapping would not keep whole: a slanted plate, or a shell.
  /// It holds each edge whose dual face meets what later pieces leave of it.
  bool sealed = false;

  /// What it cuts out of the metal under it.
  [[nodiscard]] const Solid& as_hole() const {
    return std::ranges::min(exact.faces().half_sizes()) > 0 ? exact : snapped;
  }
};

/// Places the objects, from the bottom up. Throws SceneError for one that the grid would miss.
std::vector<Piece> place_objects(const Scene& scene, const Grid& grid);

/// Of something as thick as given, in cells as wide as given.
bool is_opaque(const Material& material, double thickness, double cell, const Band& band);

/// Whether the scene's thick objects of this material keep their exact surface.
bool is_conformal(const Material& material, const Scene& scene);

/// The region, and some cells all round it.
Bounds region_of(const Grid& grid, double margin = 0);

}  // namespace maxton::fdtd
