#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ctime>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "app/commands.hpp"
#include "app/slurm/queue.hpp"
#include "app/sweep/records.hpp"
#include "app/text.hpp"
#include "io/output/directory.hpp"
#include "io/output/layout.hpp"
#include "io/output/run_state.hpp"

namespace maxton::app {
namespace {

namespace fs = std::filesystem;
using Phase = io::RunState::Phase;

void print_row(std::string_view label, const std::string& value) {
  if (!value.empty()) std::cout << fmt::format("  {:12}{}\n", label, value);
}

std::string_view phase_text(Phase phase) {
  return phase == Phase::none ? "not started" : name_of(phase);
}

std::string percent_text(const io::RunState& state) {
  return fmt::format("{} %", static_cast<int>(100 * state.fraction));
}

/// Returns the queue state of each point of an array that is in the queue.
std::map<std::size_t, std::string> print_job(const slurm::Submission& job) {
  std::map<std::size_t, std::string> points;
  try {
    std::string state = "no longer in the queue";
    for (const slurm::Task& task : job.tasks()) {
      if (task.point) points[*task.point] = task.state;
      state = task.point ? fmt::format("tasks in the queue: {}", points.size()) : task.state;
    }
    print_row("job", fmt::format("{}, {}", job.id, state));
  } catch (const slurm::QueueUnknown& error) {
    print_row("job", error.what());
  }
  return points;
}

std::string last_line_of(const fs::path& file) {
  std::string last;
  std::ifstream log(file);
  for (std::string line; std::getline(log, line);) last = line;
  return last;
}

void print_run(const io::RunState& state) {
  print_row("state", fmt::format("{}{}", phase_text(state.phase),
                                 state.reason.empty() ? "" : fmt::format(" ({})", state.reason)));
  if (state.phase == Phase::none) return;
  print_row("steps", fmt::format("{} ({})", count_text(state.steps), percent_text(state)));
  print_row("rate", state.rate);
  std::string time = duration_text(state.stepping_seconds);
  if (state.fraction > 0 && state.fraction < 1) {
    time += fmt::format(", and about {} left",
                        duration_text(state.stepping_seconds * (1 / state.fraction - 1)));
  }
  print_row("time", time);
  print_row("note", state.note);
  if (const auto& saved = state.checkpoint) {
    const double age = std::max(0.0, std::difftime(std::time(nullptr), saved->time));
    print_row("checkpoint",
              fmt::format("at step {}, {} ago", count_text(saved->steps), duration_text(age)));
  }
  if (state.phase == Phase::failed) print_row("error", state.message);
}

void print_sweep(const fs::path& directory, std::size_t points,
                 std::map<std::size_t, std::string> queued) {
  std::map<Phase, int, std::greater<>> counts;
  std::string table;
  for (std::size_t point = 0; point < points; ++point) {
    const std::string name = io::layout::point(point);
    const io::RunState state = io::read_run_state(directory / name);
    ++counts[state.phase];
    table += fmt::format("  {}  {:11} {:>5}  {}{}\n", name, phase_text(state.phase),
                         percent_text(state), sweep::saved_values(directory, point),
                         queued.contains(point) ? fmt::format("  [{}]", queued[point]) : "");
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [phase, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, phase_text(phase)));
  }
  print_row("points", fmt::format("{}: {}", points, fmt::join(parts, ", ")));
  std::cout << '\n' << table;
}

}  // namespace

void status(CommandLine& line) {
  std::string name;
  if (!line.parse("DIR", name)) return;
  const fs::path directory = name;
  const auto job = slurm::last_submission(directory);
  const io::RunState state = io::read_run_state(directory);
  if (state.phase == Phase::none && !job) {
    throw io::InputError(fmt::format(
        "{}: holds no run, job or sweep; give the folder that `run` or `submit` wrote", name));
  }
  std::cout << name << '\n';
  const auto queued = job ? print_job(*job) : std::map<std::size_t, std::string>();
  if (job) print_row("logs", (directory / io::layout::kJob).string());
  if (const std::size_t points = io::sweep_points(directory)) {
    print_sweep(directory, points, queued);
  } else {
    print_run(state);
    // A job that was refused at its start has left nothing but its log.
    if (state.phase == Phase::none) print_row("log ends", last_line_of(slurm::log_of(directory)));
  }
}

}  // namespace maxton::app
