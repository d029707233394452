#pragma once

#include <string>

#include "app/job_options.hpp"
#include "solver/core/simulation.hpp"

namespace maxton::app {

/// Where a run goes, as one of its ranks sees it.
struct Placement {
  Device device = Device::cpu;
  std::string device_name{};
  /// In all, and on this machine.
  int ranks = 1;
  int local_ranks = 1;
  int threads = 1;
  /// Why not the GPU, if the choice was left to us.
  std::string reason{};
  /// How the machine could be put to better use; often empty.
  std::string warning{};
  Demand demand{};
};

/// Chooses one kind of device for all ranks, and sets this rank's card and threads. Collective.
/// Throws InputError, perhaps on only some ranks, if a GPU is asked for and there is none.
Placement place_on(const Ranks& ranks, const Plan& plan, const JobOptions& options);

}  // namespace maxton::app
