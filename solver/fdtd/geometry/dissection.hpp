#pragma once

#include "solver/fdtd/geometry/blend.hpp"
#include "solver/fdtd/geometry/solid.hpp"

namespace maxton::fdtd {

/// Stands for a material in a layer that is metal.
inline constexpr int kMetal = -1;

/// One layer of what a box holds.
struct Fill {
  const Solid* solid = nullptr;
  int material = 0;
};
/// From the top down.
using Fills = boost::container::small_vector<Fill, 8>;

/// Finds the shares of a box that some layers and the material under them fill, kMetal included.
/// `normal` is the integral of n nᵀ over the faces between materials other than metal.
///
/// Flat faces are cut exactly, and so are small spheres and cylinders that overlap nothing. Other
/// curved faces are cut as planes, in boxes that are small enough for that.
/// The box may have no size along some axes. It is then metal wherever there is metal on any side.
Blend dissect(const Fills& layers, int floor, const Bounds& box);

/// The share of metal in what dissect() found.
double metal_share(const Blend& blend);

}  // namespace maxton::fdtd
