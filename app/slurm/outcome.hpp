#pragma once

#include <filesystem>

#include "app/slurm/queue.hpp"

namespace maxton::app::slurm {

/// Waits for the folder's job, and then ends as `run` would have: it returns if all is finished,
/// and otherwise throws Stopped or another exception.
void await_outcome(const Submission& job, const std::filesystem::path& directory);

}  // namespace maxton::app::slurm
