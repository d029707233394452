#pragma once

#include <cstdint>
#include <memory>

#include "solver/core/simulation.hpp"
#include "solver/nbody/scene.hpp"

namespace maxton::nbody {

/// Draws the bodies of a checked scene, and evaluates the first forces. Each advance() of the
/// result takes at most `stretch` steps.
std::unique_ptr<Simulation> start_run(const Scene& scene, Device device, const Ranks& ranks,
                                      std::int64_t stretch);

}  // namespace maxton::nbody
