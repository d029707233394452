#pragma once

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// Throws SceneError for a scene that would run, but give nothing or nonsense.
void check_scene(const Scene& scene, const Grid& grid);

/// Through an absorber or a material.
bool loses_energy(const Scene& scene);

/// Throws SceneError, naming `key`, for a point outside the modelled region.
void require_in_region(const Grid& grid, const Vec3& point, const std::string& key);

/// The fewest cells that span a wavelength, of any material where it lies.
double cells_per_wavelength(const Scene& scene, const Grid& grid);

}  // namespace maxton::fdtd
