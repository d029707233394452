#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "solver/core/simulation.hpp"

namespace maxton::test {

/// What is left of a run once it has ended, apart from its frames.
struct Finished {
  Ending ending;
  std::int64_t steps = 0;
  std::vector<Table> tables;
};

inline Finished run_to_end(Simulation& simulation, const FrameSink& sink) {
  std::optional<Ending> ending;
  while (!ending) ending = simulation.advance(sink);
  return {*ending, simulation.progress().steps, simulation.tables()};
}

}  // namespace maxton::test
