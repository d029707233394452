#pragma once

#include <boost/container/small_vector.hpp>

#include "solver/core/vec3.hpp"

namespace maxton::fdtd {

struct Share {
  /// An index into Geometry::materials().
  int material = 0;
  double fraction = 0;
};

/// What a small box holds, opaque metal aside.
struct Blend {
  /// By rising material. The fractions add up to 1; there are none if all is metal.
  boost::container::small_vector<Share, 4> shares;
  /// The mean of n nᵀ over the interfaces in the box, by area, for their unit normal n.
  /// Its trace is 1. It is set only if there are two shares or more.
  std::array<Vec3, 3> normal{};
};

}  // namespace maxton::fdtd
