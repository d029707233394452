#pragma once

// What `run` and `check` share: from a config file to a plan that fits this machine.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/command_line.hpp"
#include "io/config/config.hpp"
#include "solver/core/simulation.hpp"

namespace maxton::app {

struct JobOptions {
  std::string config;
  std::vector<std::string> overrides;
  /// Nothing for "auto".
  std::optional<Device> device;

  /// Adds these options to the command's own, and parses as CommandLine::parse does. Sets the
  /// number of threads.
  [[nodiscard]] bool parse(CommandLine& line);
  [[nodiscard]] std::filesystem::path default_directory() const;
};

struct Placement {
  Device device = Device::cpu;
  std::string device_name;
  int threads = 1;
  /// Why not the GPU, if the choice was left to us.
  std::string reason;
  Demand demand;
};

/// Every member throws InputError for a run that cannot be made.
class Job {
 public:
  explicit Job(JobOptions options);

  [[nodiscard]] const io::Config& config() const { return config_; }
  [[nodiscard]] const Workload& workload() const { return workload_; }

  /// The config, and the files that it names.
  [[nodiscard]] std::vector<std::filesystem::path> input_files() const;
  [[nodiscard]] Placement place() const;
  /// The table of what the run is and what it takes.
  [[nodiscard]] std::string describe(const Placement& placement) const;
  void print_warnings() const;
  void require_room(const Placement& placement, double free_disk_bytes) const;
  [[nodiscard]] std::unique_ptr<Simulation> start(Device device) const;

 private:
  [[nodiscard]] double disk_bytes() const;

  JobOptions options_;
  io::Config config_;
  std::unique_ptr<Plan> plan_;
  Workload workload_;
};

}  // namespace maxton::app
