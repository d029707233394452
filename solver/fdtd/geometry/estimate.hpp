#pragma once

// Maxton 0.1's estimate of what a cell holds. Its runs go on with it, so that their materials do
// not change at a checkpoint.

#include "solver/fdtd/geometry/dissection.hpp"
#include "solver/fdtd/scene.hpp"

namespace maxton::fdtd {

/// Whether a scene has 0.1's averaging, and only its shapes.
bool takes_estimates(const Scene& scene);

/// As dissect(), for boxes, spheres and cylinders. `normal` has only its diagonal.
Blend estimate(const Fills& layers, int floor, const Bounds& box);

}  // namespace maxton::fdtd
