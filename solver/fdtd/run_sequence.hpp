#pragma once

#include <functional>
#include <memory>

#include "solver/core/simulation.hpp"

namespace maxton::fdtd {

/// Plans the run for one of the frequencies. `most_steps` is 0, or takes the place of its own
/// limit.
using RunPlanner = std::function<std::unique_ptr<Plan>(std::size_t run, std::int64_t most_steps)>;

/// Takes one run for each frequency in turn, and joins their results. A run that ends unsettled
/// does not hold up the others; resuming takes it again, for twice as long. `warnings` join
/// those of the first run.
std::unique_ptr<Plan> plan_sequence(std::vector<double> frequencies,
                                    std::vector<std::string> warnings, RunPlanner planner);

}  // namespace maxton::fdtd
