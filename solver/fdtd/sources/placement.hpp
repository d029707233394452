#pragma once

#include "solver/fdtd/sources/layers.hpp"
#include "solver/fdtd/sources/total_field.hpp"

namespace maxton::fdtd {

/// In cells, the least and the usual: from a box's face to the objects, whose averages must not
/// reach past it.
inline constexpr int kLeastGap = 1;
inline constexpr int kGap = 2;

// These throw SceneError if there is too little room, or an object is in the way.

/// Where along the normal a wave first meets a layer or an object.
std::optional<double> first_interface(const Scene& scene, const Grid& grid, const Layers& layers);

/// A plane near the side where a wave comes in, before all objects.
TotalField place_plane(const Scene& scene, const Grid& grid, const Layers& layers);

/// A box round the objects that are no layers, with a face towards each open side.
TotalField place_box(const Scene& scene, const Grid& grid, const Layers& layers);

/// Where it lies, for the user.
std::string describe(const TotalField& total, const Grid& grid);

}  // namespace maxton::fdtd
