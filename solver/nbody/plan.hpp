#pragma once

#include <memory>

#include "solver/core/simulation.hpp"
#include "solver/nbody/scene.hpp"

namespace maxton::nbody {

/// Throws SceneError if the scene's parts do not fit together.
std::unique_ptr<Plan> make_plan(Scene scene);

}  // namespace maxton::nbody
