#pragma once

#include "solver/fdtd/sources/sources.hpp"

namespace maxton::fdtd {

/// The part of the grid that is stepped. Cells keep their indices: each mirror plane becomes the
/// wall on the high side of the lower half, so fold() finds the stored twin of any value.
Grid stepped_part(const Scene& scene, const Grid& grid, const Media& media, const Sources& sources);

}  // namespace maxton::fdtd
