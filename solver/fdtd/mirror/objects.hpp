#pragma once

#include "solver/fdtd/geometry/geometry.hpp"

namespace maxton::fdtd {

/// Throws SceneError, naming an object, unless some cells hold what their mirror images do.
void require_mirrored_objects(const Scene& scene, const Grid& grid, const Geometry& geometry,
                              const IndexBox& cells, int axis);

}  // namespace maxton::fdtd
