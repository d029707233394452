#include "app/job.hpp"

#include <fmt/core.h>
#include <omp.h>

#include <iostream>
#include <new>
#include <string_view>
#include <utility>

#include "app/machine.hpp"
#include "app/text.hpp"
#include "io/config/text.hpp"
#include "io/config/toml_syntax.hpp"
#include "solver/fdtd/plan.hpp"
#include "solver/nbody/plan.hpp"

namespace maxton::app {
namespace {

constexpr int kMostThreads = 4096;

template <class Action>
auto locating_errors(const io::Config& config, const Action& action) {
  try {
    return action();
  } catch (const SceneError& error) {
    throw io::locate(config, error);
  }
}

/// Empty if the GPU is the better place.
std::string reason_against_gpu(const Plan& plan) {
  // Asked first, since waking a GPU takes longer than a small run.
  if (!plan.gains_from_gpu()) return "too small to gain from a GPU";
  const auto& gpu = find_gpu();
  if (!gpu) return "no GPU: " + why_no_gpu();
  const double needed = plan.demand(Device::cuda).gpu_bytes;
  const auto free = static_cast<double>(gpu->free_bytes);
  if (needed <= free) return "";
  return fmt::format("the GPU has {} free of the {} needed", bytes_text(free), bytes_text(needed));
}

}  // namespace

bool JobOptions::parse(CommandLine& line) {
  const auto set_device = [&](const std::string& name) {
    for (const Device candidate : {Device::cpu, Device::cuda}) {
      if (name == name_of(candidate)) device = candidate;
    }
    if (!device && name != "auto") {
      throw line.error(fmt::format("--device: unknown device '{}'; use auto, cpu or cuda", name));
    }
  };
  const auto set_threads = [&](int threads) {
    if (threads < 1 || threads > kMostThreads) {
      throw line.error(fmt::format("--threads: must be from 1 to {}", kMostThreads));
    }
    omp_set_num_threads(threads);
  };
  auto add = line.add_options();
  add("device", po::value<std::string>()->value_name("auto|cpu|cuda")->notifier(set_device),
      "Where to run. The default, auto, takes the GPU if there is one that the run fits and gains "
      "from.");
  add("threads", po::value<int>()->value_name("N")->notifier(set_threads),
      "CPU threads. The default is OMP_NUM_THREADS, or every core that the process may use.");
  add("set", po::value(&overrides)->value_name("KEY=VALUE"),
      "Override a key of the config by its dotted path, as in objects.ball.radius=0.6. May be "
      "repeated.");
  return line.parse("CONFIG", config);
}

std::filesystem::path JobOptions::default_directory() const {
  return std::filesystem::path(config).stem() += ".out";
}

Job::Job(JobOptions options)
    : options_(std::move(options)), config_(io::load_config(options_.config, options_.overrides)) {
  locating_errors(config_, [&] {
    plan_ = std::visit([](const auto& scene) { return make_plan(scene); }, config_.scene);
    workload_ = plan_->workload();
  });
}

std::vector<std::filesystem::path> Job::input_files() const {
  constexpr std::string_view kKey = "file = ";
  std::vector<std::filesystem::path> files{options_.config};
  for (const std::string_view line : io::split(config_.resolved, '\n')) {
    if (line.starts_with(kKey)) {
      files.emplace_back(io::parse_value(line.substr(kKey.size())).value().text());
    }
  }
  return files;
}

Placement Job::place() const {
  const std::string reason = options_.device ? "" : reason_against_gpu(*plan_);
  const Device device = options_.device.value_or(reason.empty() ? Device::cuda : Device::cpu);
  std::string name = cpu_name();
  if (device == Device::cuda) {
    const auto& gpu = find_gpu();
    if (!gpu) {
      throw io::InputError(fmt::format(
          "--device cuda: there is no usable GPU ({}); use --device cpu", why_no_gpu()));
    }
    name = gpu->name;
  }
  return {.device = device,
          .device_name = name,
          .threads = omp_get_max_threads(),
          .reason = reason,
          .demand = plan_->demand(device)};
}

double Job::disk_bytes() const {
  // Each value is stored in HDF5, and again as base64 for ParaView or as digits in a CSV.
  constexpr double kBase64Growth = 4.0 / 3;
  constexpr double kCsvGrowth = 3;
  constexpr double kHeaderBytes = 3e4;
  return (1 + kBase64Growth) * workload_.frame_bytes + (1 + kCsvGrowth) * workload_.table_bytes +
         kHeaderBytes;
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
  if (!placement.reason.empty()) device += fmt::format(" ({})", placement.reason);

  text += '\n';
  add_row(workload_.item, count_text(workload_.items));
  add_row("steps", about + count_text(workload_.steps));
  add_row("device", device);
  add_row("memory", memory);
  add_row("disk", about + bytes_text(disk_bytes()));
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
            static_cast<double>(find_gpu().value().free_bytes), shrink + ", or --device cpu");
  }
  require("memory", placement.demand.host_bytes, available_memory_bytes(),
          shrink + " or fewer steps, or a larger machine");
  require("disk space", disk_bytes(), free_disk_bytes,
          "write fewer or smaller snapshots, or choose another disk with -o");
}

std::unique_ptr<Simulation> Job::start(Device device) const {
  try {
    return locating_errors(config_, [&] { return plan_->start(device); });
  } catch (const std::bad_alloc&) {
    throw io::InputError(fmt::format("{}: the run does not fit in memory; use fewer {}",
                                     options_.config, workload_.item));
  }
}

}  // namespace maxton::app
