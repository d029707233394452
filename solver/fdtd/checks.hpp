#pragma once

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// Throws SceneError for a scene that would run, but give nothing or nonsense.
void check_scene(const Scene& scene, const Grid& grid);

/// Throws SceneError, naming `key`, for a point outside the modelled region.
void require_in_region(const Grid& grid, const Vec3& point, const std::string& key);

/// How many of the coarsest cells span the shortest wavelength.
double cells_per_wavelength(const Scene& scene, const Grid& grid);

}  // namespace maxton::fdtd
