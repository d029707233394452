#pragma once

// What `run` and `check` share: from a config file to a plan that fits this machine.

#include <memory>
#include <string>

#include "app/job_options.hpp"
#include "app/placement.hpp"
#include "io/config/config.hpp"
#include "solver/core/simulation.hpp"

namespace maxton::app {

/// Every member throws InputError for a run that cannot be made.
class Job {
 public:
  /// A run with a deadline needs disk space for checkpoints, however short it is.
  explicit Job(const JobOptions& options, bool has_deadline = false);
  /// For a config that is already loaded.
  Job(JobOptions options, io::Config config, bool has_deadline = false);

  [[nodiscard]] const io::Config& config() const { return config_; }
  [[nodiscard]] const Workload& workload() const { return workload_; }

  /// Forecasts.
  [[nodiscard]] double checkpoint_bytes() const;
  [[nodiscard]] double disk_bytes(const Demand& demand) const;
  /// What each of so many ranks would take.
  [[nodiscard]] Demand demand(Device device, int ranks) const;

  /// Collective, like start().
  [[nodiscard]] Placement place(const Ranks& ranks = {}) const;
  /// The table of what the run is and what it takes.
  [[nodiscard]] std::string describe(const Placement& placement) const;
  void print_warnings() const;
  void require_room(const Placement& placement, double free_disk_bytes) const;
  [[nodiscard]] std::unique_ptr<Simulation> start(Device device, const Ranks& ranks) const;

 private:
  JobOptions options_;
  bool has_deadline_;
  io::Config config_;
  std::unique_ptr<Plan> plan_;
  Workload workload_;
};

}  // namespace maxton::app
