#pragma once

#include <vector>

#include "solver/nbody/body.hpp"
#include "solver/nbody/scene.hpp"

namespace maxton::nbody {

/// Equal masses drawn from Plummer's equilibrium distribution, with their centre of mass at rest
/// at the origin. A seed gives the same bits on every platform.
std::vector<Body> draw_plummer(const PlummerModel& model, double gravitational_constant);

}  // namespace maxton::nbody
