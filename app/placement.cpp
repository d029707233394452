#include "app/placement.hpp"

#include <fmt/core.h>
#include <omp.h>

#include <algorithm>
#include <cstdlib>

#include "app/cores.hpp"
#include "app/machine.hpp"
#include "app/text.hpp"

namespace maxton::app {
namespace {

/// Empty if this rank's GPU would do.
std::string objection_to_gpu(const Plan& plan, int ranks) {
  const auto& gpu = find_gpu();
  if (!gpu) return "no GPU: " + why_no_gpu();
  const double needed = plan.demand(Device::cuda, ranks).gpu_bytes;
  const auto free = static_cast<double>(gpu->free_bytes);
  if (needed <= free) return "";
  return fmt::format("the GPU has {} free of the {} needed", bytes_text(free), bytes_text(needed));
}

/// Empty if the GPU is the better place for all ranks.
std::string reason_against_gpu(const Plan& plan, const Ranks& ranks) {
  // Asked first, since waking a GPU takes longer than a small run.
  if (!plan.gains_from_gpu()) return "too small to gain from a GPU";
  assign_gpu(ranks);
  const std::string mine = objection_to_gpu(plan, ranks.size());
  const auto lengths = ranks.gather_one(mine.size());
  return ranks.broadcast(mine, std::ranges::max_element(lengths) - lengths.begin());
}

}  // namespace

Placement place_on(const Ranks& ranks, const Plan& plan, const JobOptions& options) {
  Placement placement{.device_name = cpu_name(),
                      .ranks = ranks.size(),
                      .local_ranks = static_cast<int>(ranks.local_ranks().size())};
  const Cores cores = divide_cores(ranks);
  const bool threads_are_given = options.threads || std::getenv("OMP_NUM_THREADS") != nullptr;
  placement.threads =
      options.threads.value_or(threads_are_given ? omp_get_max_threads() : cores.share);
  omp_set_num_threads(placement.threads);

  if (options.device == Device::cuda) assign_gpu(ranks);
  if (!options.device) placement.reason = reason_against_gpu(plan, ranks);
  placement.device = options.device.value_or(placement.reason.empty() ? Device::cuda : Device::cpu);
  if (placement.device == Device::cuda) {
    const auto& gpu = find_gpu();
    if (!gpu) {
      throw io::InputError(fmt::format(
          "--device cuda: there is no usable GPU ({}); use --device cpu", why_no_gpu()));
    }
    placement.device_name = gpu->name;
  } else if (!threads_are_given || placement.threads > omp_get_num_procs()) {
    placement.warning = cores.warning;
  }
  placement.demand = plan.demand(placement.device, ranks.size());
  return placement;
}

}  // namespace maxton::app
