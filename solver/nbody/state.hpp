#pragma once

#include <cstdint>
#include <vector>

#include "solver/core/archive.hpp"
#include "solver/core/ranks.hpp"
#include "solver/nbody/body.hpp"
#include "solver/nbody/diagnostics.hpp"
#include "solver/nbody/layout.hpp"

namespace maxton::nbody {

/// All that a run remembers, beside the bodies that its integrator holds. The same on every rank.
struct RunState {
  std::int64_t steps = 0;
  std::int64_t frames_sent = 0;
  /// The integrator's positions are measured from this point of the scene.
  Vec3 origin{};
  /// It decides how the sums round, and the positions that it was made from are gone.
  Layout layout;
  Diagnostics diagnostics;
};

/// Saves or loads a whole run. Loading needs `bodies` to have the right length already.
void transfer_run(Archive& archive, const Ranks& ranks, const Gravity& gravity, RunState& state,
                  std::vector<Body>& bodies);

}  // namespace maxton::nbody
