#include "app/run_loop.hpp"

#include <optional>
#include <utility>

#include "app/progress.hpp"
#include "app/signals.hpp"
#include "app/stopwatch.hpp"

namespace maxton::app {
namespace {

constexpr const char* kSignalReason = "signal";

io::Status status_of(const Ending& ending) {
  if (ending.failure.empty()) return io::Status::finished;
  // Nothing is wrong with these runs, except that they needed longer.
  const bool cut_short = ending.reason == kSignalReason || ending.reason == "unsettled";
  return cut_short ? io::Status::stopped : io::Status::failed;
}

}  // namespace

void step_to_end(Simulation& simulation, const Workload& workload, bool quiet, Recorder& recorder,
                 io::RunRecord& record) {
  const FrameSink sink = [&](Frame frame) { recorder.add(std::move(frame)); };
  std::optional<ProgressDisplay> display;
  if (!quiet) display.emplace(workload);
  const Stopwatch stepping;
  try {
    std::optional<Ending> ending;
    while (!ending) {
      recorder.check();
      ending = simulation.advance(sink);
      if (display) display->update(simulation, stepping.seconds());
      if (!ending && stop_was_asked()) {
        ending = {.reason = kSignalReason,
                  .failure = "stopped by a signal; the same command starts the run again"};
      }
    }
    record.ending = *ending;
    record.status = status_of(*ending);
  } catch (const std::exception& error) {
    record_failure(record, error);
  }
  record.stepping_seconds = stepping.seconds();
  record.steps = simulation.progress().steps;
}

}  // namespace maxton::app
