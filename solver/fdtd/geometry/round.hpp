#pragma once

// Closed forms for what a box holds of a sphere, or of a cylinder or a box that lies along the
// axes.

#include "solver/fdtd/geometry/solid.hpp"

namespace maxton::fdtd {

/// The part of a solid that lies in a box.
struct Portion {
  double volume = 0;
  /// The integral of n nᵀ over the solid's surface there.
  std::array<Vec3, 3> normal{};
  /// A cylinder's cross-section there.
  double end_area = 0;
};

/// Whether portion_of() applies. A solid far larger than the box would lose too much to rounding.
bool has_closed_form(const Solid& solid, const Bounds& box);

Portion portion_of(const Solid& solid, const Bounds& box);

/// Whether two solids with closed forms plainly have no volume and no face in common.
bool are_apart(const Solid& one, const Solid& other);

/// If all that a box holds of a cylinder's end rests on a block, the cylinder's axis.
std::optional<int> standing_axis(const Solid& cylinder, const Solid& block, const Bounds& box);

}  // namespace maxton::fdtd
