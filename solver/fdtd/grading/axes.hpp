#pragma once

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// Equal cells for a given spacing, and graded ones otherwise. Throws SceneError for too many.
std::array<Axis, 3> make_axes(const Scene& scene);

}  // namespace maxton::fdtd
