#include "io/output/run_state.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "io/output/layout.hpp"
#include "io/output/ledger.hpp"
#include "io/output/result.hpp"

namespace maxton::io {
namespace {

namespace fs = std::filesystem;
using Phase = RunState::Phase;

constexpr std::array<std::string_view, 5> kPhases = {"none", "running", "stopped", "failed",
                                                     "finished"};

// The file is a line with a version, the phase and the numbers, and then a line for each text.
constexpr int kVersion = 1;

/// What the run last said of itself.
RunState last_report(const fs::path& file) {
  RunState state;
  std::ifstream lines(file);
  int version = 0;
  if (!(lines >> version) || version != kVersion) return state;
  std::string phase;
  lines >> phase >> state.steps >> state.fraction >> state.stepping_seconds >>
      state.checkpoint.emplace(RunState::Checkpoint{}).steps;
  lines.ignore();
  for (std::string* text : {&state.rate, &state.note, &state.reason}) std::getline(lines, *text);
  std::getline(lines, state.message, '\0');
  if (phase == name_of(Phase::stopped)) state.phase = Phase::stopped;
  if (phase == name_of(Phase::failed)) state.phase = Phase::failed;
  return state;
}

}  // namespace

std::string_view name_of(Phase phase) { return kPhases.at(static_cast<std::size_t>(phase)); }

RunState read_run_state(const fs::path& directory) {
  // Asked first, so that a run that ends meanwhile does not pass for killed.
  const bool held = Ledger::is_held(directory / layout::kLedger);
  RunState state = last_report(directory / layout::kState);
  struct stat saved{};
  if (stat((directory / layout::kCheckpoint).c_str(), &saved) == 0) {
    state.checkpoint = {.steps = state.checkpoint ? state.checkpoint->steps : 0,
                        .time = saved.st_mtime};
  } else {
    state.checkpoint.reset();
  }

  if (held) {
    state.phase = Phase::running;
    state.reason = state.message = "";
  } else if (!fs::exists(directory / layout::kConfig)) {
    return {};
  } else if (is_finished(directory / layout::kResult)) {
    state.phase = Phase::finished;
    state.fraction = 1;
  } else if (state.phase == Phase::none) {
    state.phase = Phase::stopped;
    state.reason = "killed";
  }
  return state;
}

void write_run_state(const fs::path& directory, const RunState& state) {
  const fs::path draft = directory / layout::kDrafts / "state";
  std::ofstream file(draft);
  file << fmt::format("{} {} {} {} {} {}\n{}\n{}\n{}\n{}", kVersion, name_of(state.phase),
                      state.steps, std::clamp(state.fraction, 0.0, 1.0), state.stepping_seconds,
                      state.checkpoint ? state.checkpoint->steps : 0, state.rate, state.note,
                      state.reason, state.message);
  file.close();
  std::error_code ignored;
  if (file) fs::rename(draft, directory / layout::kState, ignored);
}

}  // namespace maxton::io
