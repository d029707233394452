#include "app/slurm/outcome.hpp"

#include <fmt/core.h>

#include <iostream>

#include "app/run.hpp"
#include "io/output/directory.hpp"
#include "io/output/layout.hpp"
#include "io/output/run_state.hpp"

namespace maxton::app::slurm {

namespace fs = std::filesystem;
using Phase = io::RunState::Phase;

void await_outcome(const Submission& job, const fs::path& directory) {
  job.wait();
  std::string unfinished;
  bool failed = false;
  const auto look_at = [&](const fs::path& folder, const fs::path& log) {
    const io::RunState state = io::read_run_state(folder);
    if (state.phase == Phase::finished) return;
    failed = failed || state.phase != Phase::stopped || state.reason == "killed";
    unfinished += fmt::format("\n  {}: {}; see {}", folder.string(),
                              state.message.empty() ? "unfinished" : state.message, log.string());
  };
  const std::size_t points = io::sweep_points(directory);
  if (points == 0) look_at(directory, log_of(directory));
  for (std::size_t point = 0; point < points; ++point) {
    const std::string name = io::layout::point(point);
    look_at(directory / name, log_of(directory, name));
  }

  if (unfinished.empty()) {
    const fs::path result = directory / (points == 0 ? io::layout::kResult : io::layout::kIndex);
    std::cout << fmt::format("Job {} has finished\n  {}\n", job.id, result.string());
    return;
  }
  const std::string message = fmt::format("job {} has ended with work left:{}", job.id, unfinished);
  if (failed) throw std::runtime_error(message);
  throw Stopped(message);
}

}  // namespace maxton::app::slurm
