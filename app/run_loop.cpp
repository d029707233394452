#include "app/run_loop.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "app/progress.hpp"
#include "app/text.hpp"
#include "io/output/checkpoint.hpp"

namespace maxton::app {
namespace {

using Phase = io::RunState::Phase;

constexpr const char* kSignalReason = "signal";
constexpr const char* kDeadlineReason = "wall_time";
constexpr double kSecondsBetweenReports = 1;

bool is_interruption(const Ending& ending) {
  return ending.reason == kSignalReason || ending.reason == kDeadlineReason;
}

io::Status status_of(const Ending& ending) {
  if (ending.failure.empty()) return io::Status::finished;
  // Nothing is wrong with these runs, except that they needed longer.
  const bool cut_short = is_interruption(ending) || ending.reason == "unsettled";
  return cut_short ? io::Status::stopped : io::Status::failed;
}

Phase phase_of(io::Status status) {
  if (status == io::Status::finished) return Phase::finished;
  return status == io::Status::stopped ? Phase::stopped : Phase::failed;
}

}  // namespace

RunLoop::RunLoop(const RunOptions& options, const Job& job, const Placement& placement,
                 Simulation& simulation, io::RunDirectory& directory, const io::Team& team)
    : options_(options),
      job_(job),
      simulation_(simulation),
      directory_(directory),
      team_(team),
      recorder_(directory, team, job.config()),
      schedule_(job.config().checkpoint_seconds, options.deadline, job.checkpoint_bytes()),
      record_{.maxton_version = MAXTON_VERSION,
              .config = job.config().resolved,
              .description = fmt::format("{}", fmt::join(job.workload().description, "\n")),
              .device = placement.device,
              .device_name = placement.device_name,
              .ranks = placement.ranks,
              .threads = placement.threads,
              .item = job.workload().item,
              .items = job.workload().items} {}

void RunLoop::begin() {
  directory_.begin(job_.config(), planned_files(job_.config(), simulation_.tables()));
}

void RunLoop::resume() {
  io::load_checkpoint(directory_, team_, job_.config(),
                      [&](io::Checkpoint& checkpoint) { transfer(checkpoint); });
  record_.steps = simulation_.progress().steps;
  checkpoint_ = {.steps = record_.steps};
  directory_.reopen(job_.config());
  recorder_.rewind();
}

const io::RunRecord& RunLoop::run(double setup_seconds) {
  record_.setup_seconds += setup_seconds;
  report(Phase::running);
  try {
    record_.ending = step_to_end();
    record_.status = status_of(record_.ending);
    if (record_.status == io::Status::stopped) save();
  } catch (const std::exception& error) {
    record_failure(record_, error);
  }
  record_.steps = simulation_.progress().steps;
  recorder_.finish(simulation_, record_);
  report(phase_of(record_.status));
  team_.on_first([&] { directory_.tidy(record_.status == io::Status::finished); });
  return record_;
}

Ending RunLoop::step_to_end() {
  const FrameSink sink = [&](Frame frame) { recorder_.add(std::move(frame)); };
  std::optional<ProgressDisplay> display;
  if (!options_.quiet) display.emplace(job_.workload());
  std::optional<Ending> ending;
  while (!ending) {
    const Stopwatch stretch;
    team_.together([&] {
      ending = simulation_.advance(sink);
      recorder_.check();
    });
    const Schedule::Next next = schedule_.after_stretch(stretch.seconds(), team_.ranks());
    record_.stepping_seconds += stretch.seconds();
    record_.steps = simulation_.progress().steps;
    if (display) display->update(simulation_, record_.stepping_seconds);
    if (since_report_.seconds() >= kSecondsBetweenReports) report(Phase::running);
    if (!ending) ending = follow(next);
  }
  return *ending;
}

std::optional<Ending> RunLoop::follow(Schedule::Next next) {
  using enum Schedule::Next;
  if (next == stop_for_signal) return stop(kSignalReason, "by a signal");
  if (next == stop_for_deadline) return stop(kDeadlineReason, "as the wall time ran out");
  if (next == checkpoint) save();
  return std::nullopt;
}

Ending RunLoop::stop(const char* reason, const char* cause) const {
  return {.reason = reason,
          .failure = fmt::format("stopped {}, with a checkpoint at step {}; `maxton resume {}` "
                                 "continues the run",
                                 cause, count_text(record_.steps), directory_.path().string())};
}

void RunLoop::save() {
  const Stopwatch saving;
  recorder_.catch_up();
  io::save_checkpoint(directory_, team_, job_.config(),
                      [&](io::Checkpoint& checkpoint) { transfer(checkpoint); });
  checkpoint_ = {.steps = record_.steps};
  report(Phase::running);
  schedule_.note_checkpoint(saving.seconds());
}

void RunLoop::transfer(io::Checkpoint& checkpoint) {
  checkpoint.value("output/setup_seconds", record_.setup_seconds);
  checkpoint.value("output/stepping_seconds", record_.stepping_seconds);
  recorder_.transfer(checkpoint);
  simulation_.transfer(checkpoint);
}

void RunLoop::report(Phase phase) {
  since_report_ = {};
  if (!team_.ranks().is_first()) return;
  const Progress progress = simulation_.progress();
  const double seconds = record_.stepping_seconds;
  io::write_run_state(
      directory_.path(),
      {.phase = phase,
       .steps = progress.steps,
       .fraction = progress.fraction,
       .stepping_seconds = seconds,
       .rate = seconds > 0 ? rate_text(job_.workload(), progress.steps, seconds) : "",
       .note = progress.note,
       .reason = record_.ending.reason,
       .message = record_.ending.failure,
       .checkpoint = checkpoint_});
}

bool was_interrupted(const io::RunRecord& record) { return is_interruption(record.ending); }

}  // namespace maxton::app
