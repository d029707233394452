#include "app/slurm/request.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "io/config/text.hpp"
#include "io/config/wall_time.hpp"

namespace maxton::app::slurm {
namespace {

constexpr int kLargestCount = 1'000'000;
constexpr double kMebibyte = 1 << 20;

auto* count_option(const CommandLine& line, std::string_view name, int least, int& count) {
  return po::value(&count)->value_name("N")->notifier([&line, name, least](int value) {
    if (value >= least && value <= kLargestCount) return;
    throw line.error(fmt::format("--{}: must be from {} to {}", name, least, kLargestCount));
  });
}

/// `variable` is the one through which sbatch would overrule the option.
auto* name_option(const CommandLine& line, std::string_view name, const char* variable,
                  std::string& text) {
  return po::value(&text)->value_name("NAME")->notifier([=, &line](const std::string& value) {
    if (value.empty() || io::has_control_characters(value)) {
      throw line.error(fmt::format("--{}: must be a name, on one line", name));
    }
    unsetenv(variable);
  });
}

std::string clock_text(int minutes) {
  const int days = minutes / (24 * 60);
  const std::string clock = fmt::format("{:02}:{:02}:00", minutes / 60 % 24, minutes % 60);
  return days > 0 ? fmt::format("{}-{}", days, clock) : clock;
}

}  // namespace

Request::Request(CommandLine& line) : line_(line) {
  const auto set_time = [this](const std::string& text) {
    seconds_ = io::parse_wall_time(text);
    if (!seconds_) {
      throw line_.error(fmt::format("--time: is '{}', but must be {}", text, io::kWallTimeForms));
    }
  };
  auto add = line.add_options();
  add("nodes", count_option(line, "nodes", 1, nodes_),
      "Nodes to spread the ranks over. The default is as many as Slurm needs.");
  add("ranks", count_option(line, "ranks", 1, ranks_),
      "MPI ranks in all. The default is one for each GPU, or else one for each node.");
  add("gpus", count_option(line, "gpus", 0, gpus_), "GPUs in all. Without any, it is a CPU job.");
  add("time", po::value<std::string>()->value_name("T")->notifier(set_time),
      "The time limit, as 2h or in Slurm's forms; a longer run requeues itself. The default "
      "follows "
      "the run's estimate, up to the profile's time_limit.");
  add("partition", name_option(line, "partition", "SBATCH_PARTITION", partition_),
      "Overrides the profile's.");
  add("account", name_option(line, "account", "SBATCH_ACCOUNT", account_),
      "Overrides the profile's.");
}

void Request::settle() {
  profile_ = io::load_profile(io::profile_path());
  if (partition_.empty()) partition_ = profile_.partition;
  if (account_.empty()) account_ = profile_.account;
  if (ranks_ == 0) ranks_ = std::max({gpus_, nodes_, 1});
  if (ranks_ == 1 && nodes_ == 0) nodes_ = 1;
  if (ranks_ < nodes_ || (gpus_ > 0 && gpus_ < nodes_)) {
    throw line_.error(
        fmt::format("--nodes: {} nodes need at least as many {}, which count over all "
                    "nodes; ask for more of those, or for fewer nodes",
                    nodes_, ranks_ < nodes_ ? "--ranks" : "--gpus"));
  }
  if (ranks_ < gpus_) std::cerr << "warning: a rank uses one GPU, so some GPUs will be idle\n";
  // The script's checkpoint is timed for its own limit.
  unsetenv("SBATCH_TIMELIMIT");
}

int Request::minutes(const Demand& demand) const {
  // The estimate is rough, and leaves out set-up and output.
  const double ample = 2 * demand.seconds + 10 * 60;
  const double seconds = seconds_.value_or(std::min(ample, profile_.longest_seconds));
  return static_cast<int>(std::ceil(seconds / 60));
}

double Request::bytes(const Demand& demand) const {
  constexpr double kMargin = 1.25;
  // For the program itself, MPI and HDF5, and for CUDA's driver.
  const double overhead = (device() == Device::cuda ? 1536 : 512) * kMebibyte;
  return kMargin * demand.host_bytes + overhead;
}

std::string Request::memory_option(const Demand& demand) const {
  const double mebibytes = bytes(demand) / kMebibyte;
  if (nodes_ > 0) return fmt::format("--mem={:.0f}M", std::ceil(mebibytes * ranks_per_node()));
  return fmt::format("--mem-per-cpu={:.0f}M", std::ceil(mebibytes / profile_.cores_per_rank));
}

std::vector<std::string> Request::options(const Demand& demand) const {
  // Of two options of one name, sbatch takes the later.
  std::vector<std::string> options = profile_.sbatch;
  const bool site_sets_memory = std::ranges::any_of(options, [](const std::string& option) {
    return option.starts_with("--mem") && !option.starts_with("--mem-bind");
  });
  const auto add = [&](std::string_view name, const auto& value) {
    options.push_back(fmt::format("--{}={}", name, value));
  };
  if (!account_.empty()) add("account", sbatch_quoted(account_));
  if (!partition_.empty()) add("partition", sbatch_quoted(partition_));
  if (nodes_ > 0) add("nodes", nodes_);
  add("ntasks", ranks_);
  if (nodes_ > 1) add("ntasks-per-node", ranks_per_node());
  add("cpus-per-task", profile_.cores_per_rank);
  if (gpus_ > 0) {
    add("gpus", gpus_);
    // Left to itself, Slurm may put the GPUs on one node and most of the ranks on another.
    if (nodes_ > 1 && gpus_ % nodes_ == 0) add("gpus-per-node", gpus_ / nodes_);
    if (nodes_ == 0 && gpus_ == ranks_) add("gpus-per-task", 1);
  }
  if (!site_sets_memory) options.push_back(memory_option(demand));
  add("time", clock_text(minutes(demand)));
  return options;
}

std::string sbatch_quoted(const std::string& value) {
  if (value.find_first_of(" \"'\\#") == std::string::npos) return value;
  return (std::ostringstream() << std::quoted(value)).str();
}

}  // namespace maxton::app::slurm
