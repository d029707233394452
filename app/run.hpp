#pragma once

// One whole run, from its config to its result.

#include <filesystem>
#include <limits>
#include <stdexcept>

#include "app/job.hpp"
#include "io/output/directory.hpp"
#include "solver/core/ranks.hpp"

namespace maxton::app {

struct RunOptions {
  JobOptions job;
  std::filesystem::path directory;
  bool overwrite = false;
  bool quiet = false;
  /// By when the run must have ended or stopped, in seconds since the program started.
  double deadline = std::numeric_limits<double>::infinity();
};

/// A signal or the deadline ended a run early, and a checkpoint holds its state.
class Stopped : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What the folder holds for a run of this config, which is nothing with --overwrite. Throws
/// InputError if the run may not write there. Collective.
io::RunDirectory::Contents admit(const io::RunDirectory& directory, const io::Config& config,
                                 const RunOptions& options, const io::Team& team);

/// Starts the run, continues it, or skips it, as its folder requires, and returns once it is
/// finished. Otherwise it throws InputError, Stopped, or another exception for a failure.
/// Collective, with the same outcome on all ranks, and may be called again for another run.
void perform_run(const RunOptions& options, const Ranks& ranks);

}  // namespace maxton::app
