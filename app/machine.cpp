#include "app/machine.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <limits>
#include <optional>
#include <string_view>

namespace maxton::app {
namespace {

namespace fs = std::filesystem;

constexpr double kNoLimit = std::numeric_limits<double>::infinity();

/// What follows `mark`, and any colon and blanks, on the first line that holds it.
std::optional<std::string> text_after(const char* file, std::string_view mark) {
  std::ifstream lines(file);
  for (std::string line; std::getline(lines, line);) {
    const auto found = line.find(mark);
    if (found == std::string::npos) continue;
    const auto start = line.find_first_not_of(": \t", found + mark.size());
    if (start != std::string::npos) return line.substr(start);
  }
  return std::nullopt;
}

/// Slurm and containers may set the limit on any ancestor of the process's own cgroup.
double cgroup_limit(std::string_view hierarchy, const fs::path& root, const char* setting) {
  double lowest = kNoLimit;
  const auto own = text_after("/proc/self/cgroup", hierarchy);
  for (fs::path group = own.value_or("/");; group = group.parent_path()) {
    double limit = 0;
    if (std::ifstream(root / group.relative_path() / setting) >> limit) {
      lowest = std::min(lowest, limit);
    }
    if (!group.has_relative_path()) return lowest;
  }
}

}  // namespace

double available_memory_bytes(int processes) {
  const auto kibibytes = text_after("/proc/meminfo", "MemAvailable");
  rlimit address_space{};
  getrlimit(RLIMIT_AS, &address_space);
  return std::min({kibibytes ? 1024 * std::stod(*kibibytes) : kNoLimit,
                   processes * static_cast<double>(address_space.rlim_cur),
                   cgroup_limit("0::", "/sys/fs/cgroup", "memory.max"),
                   cgroup_limit(":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes")});
}

std::string cpu_name() { return text_after("/proc/cpuinfo", "model name").value_or("CPU"); }

}  // namespace maxton::app
