#pragma once

#include "app/recorder.hpp"
#include "io/output/result.hpp"
#include "solver/core/simulation.hpp"

namespace maxton::app {

/// Steps until the run ends, fails or is asked to stop, and notes in the record how it went.
void step_to_end(Simulation& simulation, const Workload& workload, bool quiet, Recorder& recorder,
                 io::RunRecord& record);

}  // namespace maxton::app
