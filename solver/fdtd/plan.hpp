#pragma once

#include <memory>

#include "solver/core/simulation.hpp"
#include "solver/fdtd/scene.hpp"

namespace maxton::fdtd {

/// Lays the grid over a scene. Throws SceneError if the scene's parts do not fit together.
std::unique_ptr<Plan> make_plan(Scene scene);

}  // namespace maxton::fdtd
