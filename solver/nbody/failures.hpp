#pragma once

// The ways in which a run can go wrong, and what to tell the user.

#include <span>

#include "solver/core/simulation.hpp"
#include "solver/nbody/body.hpp"

namespace maxton::nbody {

Ending overflow(std::span<const Body> bodies, double time);

Ending lost_energy(std::span<const Body> bodies, double time, double energy_error);

}  // namespace maxton::nbody
