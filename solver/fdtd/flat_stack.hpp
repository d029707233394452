#pragma once

#include "solver/fdtd/plan.hpp"

namespace maxton::fdtd {

/// For plane waves of one frequency on a periodic cell that holds only flat layers. The stepped
/// equations are then those of a single column, whose steady state is solved for with no steps.
std::unique_ptr<Plan> plan_flat_stack(Scene scene, const Numerics& numerics);

}  // namespace maxton::fdtd
