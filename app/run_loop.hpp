#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "app/job.hpp"
#include "app/recorder.hpp"
#include "app/run.hpp"
#include "app/schedule.hpp"
#include "io/output/result.hpp"
#include "io/output/run_state.hpp"
#include "solver/core/simulation.hpp"

namespace maxton::app {

/// Takes a simulation that has been set up to its end, or to a stop. All members are collective.
class RunLoop {
 public:
  RunLoop(const RunOptions& options, const Job& job, const Placement& placement,
          Simulation& simulation, io::RunDirectory& directory, const io::Team& team);

  /// One of these readies the folder. They throw InputError before they change it.
  void begin();
  void resume();
  /// Steps until the run ends, fails or has to stop, and writes the results.
  const io::RunRecord& run(double setup_seconds);

  [[nodiscard]] const Recorder& recorder() const { return recorder_; }

 private:
  [[nodiscard]] Ending step_to_end();
  [[nodiscard]] std::optional<Ending> follow(Schedule::Next next);
  [[nodiscard]] Ending stop(const char* reason, const char* cause) const;
  void save();
  void transfer(io::Checkpoint& checkpoint);
  void report(io::RunState::Phase phase);

  const RunOptions& options_;
  const Job& job_;
  Simulation& simulation_;
  io::RunDirectory& directory_;
  const io::Team& team_;
  Recorder recorder_;
  Schedule schedule_;
  io::RunRecord record_;
  std::optional<io::RunState::Checkpoint> checkpoint_;
  Stopwatch since_report_;
};

/// Whether a signal or the deadline ended the run.
bool was_interrupted(const io::RunRecord& record);

}  // namespace maxton::app
