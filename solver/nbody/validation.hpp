#pragma once

// Both functions throw SceneError.

#include <span>

#include "solver/nbody/body.hpp"
#include "solver/nbody/scene.hpp"

namespace maxton::nbody {

/// Checks all that can be checked without drawing a large model.
void check_scene(const Scene& scene);

/// Checks the scene's assembled bodies for bad values and for infinite forces.
void check_bodies(const Scene& scene, std::span<const Body> bodies);

}  // namespace maxton::nbody
