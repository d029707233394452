#include "app/job_options.hpp"

#include <fmt/core.h>

namespace maxton::app {

constexpr int kMostThreads = 4096;

void JobOptions::add_device_options(CommandLine& line) {
  const auto set_device = [&](const std::string& name) {
    for (const Device candidate : {Device::cpu, Device::cuda}) {
      if (name == name_of(candidate)) device = candidate;
    }
    if (!device && name != "auto") {
      throw line.error(fmt::format("--device: unknown device '{}'; use auto, cpu or cuda", name));
    }
  };
  const auto set_threads = [&](int count) {
    if (count < 1 || count > kMostThreads) {
      throw line.error(fmt::format("--threads: must be from 1 to {}", kMostThreads));
    }
    threads = count;
  };
  auto add = line.add_options();
  add("device", po::value<std::string>()->value_name("auto|cpu|cuda")->notifier(set_device),
      "Where to run. The default, auto, takes the GPU if there is one that the run fits and gains "
      "from.");
  add("threads", po::value<int>()->value_name("N")->notifier(set_threads),
      "CPU threads for each rank. The default is OMP_NUM_THREADS, or the rank's share of the "
      "cores that it may use.");
}

void JobOptions::add_set_option(CommandLine& line) {
  line.add_options()("set", po::value(&overrides)->value_name("KEY=VALUE"),
                     "Override a key of the config by its dotted path, as in "
                     "objects.ball.radius=0.6. May be repeated.");
}

bool JobOptions::parse(CommandLine& line) {
  add_device_options(line);
  add_set_option(line);
  return line.parse("CONFIG", config);
}

std::filesystem::path JobOptions::default_directory() const {
  return std::filesystem::path(config).stem() += ".out";
}

void add_output_option(CommandLine& line, std::filesystem::path& directory) {
  const auto set_directory = [&](const std::string& path) {
    if (path.empty()) throw line.error("--output: the folder's name is empty");
    directory = path;
  };
  line.add_options()(
      "output,o", po::value<std::string>()->value_name("DIR")->notifier(set_directory),
      "The folder for the results. The default is the config's name with .out, in the current "
      "folder.");
}

}  // namespace maxton::app
