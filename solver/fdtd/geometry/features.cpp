#include "solver/fdtd/geometry/features.hpp"

#include "solver/fdtd/geometry/solid.hpp"

namespace maxton::fdtd {

Bounds bounds_of(const Shape& shape) { return Solid(shape, 0).bounds(); }

std::array<Features, 3> features_of(const Shape& shape) {
  const Solid solid(shape, 0);
  const Bounds bounds = solid.bounds();
  std::array<Features, 3> features;
  for (int a = 0; a < 3; ++a) {
    if (std::isinf(bounds.size(a))) continue;
    if (std::isinf(solid.faces().size(a))) {
      features[a] = {{}, std::array{bounds.low[a], bounds.high[a]}, bounds.size(a) / 2};
    } else if (bounds.size(a) == 0) {
      features[a].faces = {bounds.low[a]};
    } else {
      features[a] = {{bounds.low[a], bounds.high[a]}, {}, bounds.size(a)};
    }
  }
  return features;
}

}  // namespace maxton::fdtd
