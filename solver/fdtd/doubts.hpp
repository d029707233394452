#pragma once

// Warnings of results that will be less accurate than they look.

#include <span>
#include <string>
#include <vector>

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// One for each of some materials that is a metal with poles, and has a curved or slanted surface
/// in cells that are too wide for its skin.
std::vector<std::string> coarse_metal_warnings(const Scene& scene, const Grid& grid,
                                               const std::vector<Material>& materials);

/// The band's points at which the absorber's echo of a grazing diffraction order spoils a
/// reflection_transmission monitor.
std::vector<double> points_near_anomalies(const Scene& scene);

/// None if there are no such frequencies.
std::vector<std::string> anomaly_warnings(std::span<const double> frequencies);

}  // namespace maxton::fdtd
