#pragma once

#include "app/stopwatch.hpp"
#include "solver/core/simulation.hpp"

namespace maxton::app {

/// Shows how far a run has got on standard output: a bar on a terminal, occasional lines in a log.
class ProgressDisplay {
 public:
  explicit ProgressDisplay(const Workload& workload);
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  /// Clears the bar.
  ~ProgressDisplay();

  /// Does nothing if the last update was too recent. `seconds` is the stepping time so far.
  void update(const Simulation& simulation, double seconds);

 private:
  const Workload& workload_;
  bool on_terminal_;
  Stopwatch shown_;
  double next_update_;
};

/// The mean rate of a run so far.
std::string rate_text(const Workload& workload, std::int64_t steps, double seconds);

}  // namespace maxton::app
