#include "app/job.hpp"

#include <fmt/core.h>

#include <iostream>
#include <new>
#include <string_view>
#include <utility>

#include "app/machine.hpp"
#include "app/text.hpp"
#include "solver/fdtd/plan.hpp"
#include "solver/nbody/plan.hpp"

namespace maxton::app {
namespace {

template <class Action>
auto locating_errors(const io::Config& config, const Action& action) {
  try {
    return action();
  } catch (const SceneError& error) {
    throw io::locate(config, error);
  }
}

}  // namespace

Job::Job(const JobOptions& options, bool has_deadline)
    : Job(options, io::load_config(options.config, options.overrides, options.edition),
          has_deadline) {}

Job::Job(JobOptions options, io::Config config, bool has_deadline)
    : options_(std::move(options)), has_deadline_(has_deadline), config_(std::move(config)) {
  locating_errors(config_, [&] {
    plan_ = std::visit([](const auto& scene) { return make_plan(scene); }, config_.scene);
    workload_ = plan_->workload();
  });
}

Demand Job::demand(Device device, int ranks) const {
  return locating_errors(config_, [&] { return plan_->demand(device, ranks); });
}

Placement Job::place(const Ranks& ranks) const {
  return locating_errors(config_, [&] { return place_on(ranks, *plan_, options_); });
}

double Job::checkpoint_bytes() const { return workload_.state_bytes + workload_.table_bytes; }

double Job::disk_bytes(const Demand& demand) const {
  // A checkpoint stays until the next is whole. A run that ends by itself may end unsettled, and
  // then leaves one.
  constexpr double kForecastError = 4;
  const bool saves = has_deadline_ || kForecastError * demand.seconds > config_.checkpoint_seconds;
  const int checkpoints = saves ? 2 : static_cast<int>(!workload_.steps_are_exact);
  // Each value is stored in HDF5, and again as base64 for ParaView or as digits in a CSV.
  constexpr double kBase64Growth = 4.0 / 3;
  constexpr double kCsvGrowth = 3;
  constexpr double kHeaderBytes = 3e4;
  constexpr double kHeaderBytesPerFrame = 1e4;
  return (1 + kBase64Growth) * workload_.frame_bytes + (1 + kCsvGrowth) * workload_.table_bytes +
         checkpoints * checkpoint_bytes() + kHeaderBytes +
         kHeaderBytesPerFrame * static_cast<double>(workload_.frames);
}

std::string Job::describe(const Placement& placement) const {
  std::string text = options_.config + '\n';
  for (const std::string& line : workload_.description) text += fmt::format("  {}\n", line);
  const auto add_row = [&](std::string_view label, const std::string& value) {
    text += fmt::format("  {:8}{}\n", label, value);
  };
  const std::string about = workload_.steps_are_exact ? "" : "about ";
  const Demand& demand = placement.demand;
  std::string device = fmt::format("{}, {}", name_of(placement.device), placement.device_name);
  std::string memory = bytes_text(demand.host_bytes);
  if (placement.device == Device::cuda) {
    memory += fmt::format(", and {} on the GPU", bytes_text(demand.gpu_bytes));
  } else {
    device += fmt::format(", {} thread{}", placement.threads, placement.threads == 1 ? "" : "s");
  }
  if (placement.ranks > 1) {
    device += fmt::format(", on each of {} ranks", placement.ranks);
    memory += " for each rank";
  }
  if (!placement.reason.empty()) device += fmt::format(" ({})", placement.reason);

  text += '\n';
  add_row(workload_.item, count_text(workload_.items));
  add_row("steps", about + count_text(workload_.steps));
  add_row("device", device);
  add_row("memory", memory);
  add_row("disk", about + bytes_text(disk_bytes(demand)));
  add_row("time", "about " + duration_text(demand.seconds));
  return text;
}

void Job::print_warnings() const {
  for (const std::string& warning : workload_.warnings) std::cerr << "warning: " << warning << '\n';
}

void Job::require_room(const Placement& placement, double free_disk_bytes) const {
  const auto require = [&](std::string_view what, double needed, double available,
                           std::string_view fix) {
    if (needed <= available) return;
    throw io::InputError(fmt::format("{}: the run needs {} of {}, and {} is available; {}",
                                     options_.config, bytes_text(needed), what,
                                     bytes_text(available), fix));
  };
  const std::string shrink = "use fewer " + workload_.item;
  if (placement.device == Device::cuda) {
    require("GPU memory", placement.demand.gpu_bytes,
            static_cast<double>(find_gpu().value().free_bytes),
            shrink + ", more GPUs, or --device cpu");
  }
  require("memory", placement.local_ranks * placement.demand.host_bytes,
          available_memory_bytes(placement.local_ranks),
          shrink + " or fewer steps, or more or larger machines");
  require("disk space", disk_bytes(placement.demand), free_disk_bytes,
          "free some, write fewer or smaller snapshots, or choose another disk with -o");
}

std::unique_ptr<Simulation> Job::start(Device device, const Ranks& ranks) const {
  try {
    return locating_errors(config_, [&] { return plan_->start(device, ranks); });
  } catch (const std::bad_alloc&) {
    throw io::InputError(fmt::format("{}: the run does not fit in memory; use fewer {}",
                                     options_.config, workload_.item));
  }
}

}  // namespace maxton::app
