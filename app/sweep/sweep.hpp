#pragma once

// `check`, `run` and `resume` for a sweep. They end as the commands do, and the last two are
// collective.

#include "app/run.hpp"
#include "io/config/sweep.hpp"

namespace maxton::app::sweep {

void check(const io::Sweep& sweep, const JobOptions& options);
void run(const io::Sweep& sweep, const RunOptions& options, const Ranks& ranks);
void resume(const RunOptions& options, const Ranks& ranks);

}  // namespace maxton::app::sweep
