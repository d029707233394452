#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "app/slurm/request.hpp"

namespace maxton::app::slurm {

/// What a job is to run.
struct Work {
  /// The job's name in the queue.
  std::string name;
  /// Absolute.
  std::filesystem::path directory;
  /// The points of a sweep, in order. None for a single run.
  std::vector<std::size_t> points{};
  /// Of the largest point.
  Demand demand{};
};

/// Where the job of a single run finds its config. A sweep's points are among its folder's records.
std::filesystem::path config_of(const std::filesystem::path& directory);

std::string batch_script(const Request& request, const Work& work);

}  // namespace maxton::app::slurm
