#pragma once

// What a job asks of Slurm.

#include <optional>
#include <string>
#include <vector>

#include "app/command_line.hpp"
#include "io/config/profile.hpp"
#include "solver/core/simulation.hpp"

namespace maxton::app::slurm {

class Request {
 public:
  /// Adds its options to the command's.
  explicit Request(CommandLine& line);
  Request(const Request&) = delete;
  Request& operator=(const Request&) = delete;

  /// After parsing: fills in what the options leave open from the user's profile. Throws
  /// InputError.
  void settle();

  [[nodiscard]] const io::Profile& profile() const { return profile_; }
  [[nodiscard]] int ranks() const { return ranks_; }
  [[nodiscard]] Device device() const { return gpus_ > 0 ? Device::cuda : Device::cpu; }

  /// The time limit, for a run that takes this much on each rank.
  [[nodiscard]] int minutes(const Demand& demand) const;
  /// The memory of each rank.
  [[nodiscard]] double bytes(const Demand& demand) const;
  /// The sbatch options for all of it, such as "--ntasks=4".
  [[nodiscard]] std::vector<std::string> options(const Demand& demand) const;

 private:
  [[nodiscard]] std::string memory_option(const Demand& demand) const;
  [[nodiscard]] int ranks_per_node() const { return (ranks_ + nodes_ - 1) / nodes_; }

  CommandLine& line_;
  io::Profile profile_;
  // 0 or empty where the option is not given.
  int nodes_ = 0;
  int ranks_ = 0;
  int gpus_ = 0;
  std::optional<double> seconds_;
  std::string partition_;
  std::string account_;
};

/// A value as it must stand in an #SBATCH line.
std::string sbatch_quoted(const std::string& value);

}  // namespace maxton::app::slurm
