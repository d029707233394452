#include "app/schedule.hpp"

#include <algorithm>

#include "app/signals.hpp"

namespace maxton::app {
namespace {

/// Until a checkpoint has been timed, assume a slow disk, but not one that eats the whole run.
constexpr double kSlowBytesPerSecond = 200e6;
constexpr double kMostGuessedShare = 0.2;
/// Disks and steps are both slower at some times than at others.
constexpr double kSafety = 2;
/// A slow stretch, such as one that writes a frame, is remembered for a while.
constexpr double kMemory = 0.99;

/// For the results, and for the program to end.
double closing_seconds(double deadline) { return std::min(0.1 + 0.02 * deadline, 20.0); }

}  // namespace

Schedule::Schedule(double checkpoint_interval, double deadline, double checkpoint_bytes)
    : checkpoint_interval_(checkpoint_interval),
      deadline_(deadline),
      checkpoint_seconds_(
          std::min(checkpoint_bytes / kSlowBytesPerSecond, kMostGuessedShare * deadline)) {}

Schedule::Next Schedule::after_stretch(double seconds, const Ranks& ranks) {
  stretch_seconds_ = std::max(seconds, kMemory * stretch_seconds_);
  return std::ranges::max(ranks.gather_one(wish()));
}

void Schedule::note_checkpoint(double seconds) {
  checkpoint_seconds_ = seconds;
  since_checkpoint_ = {};
}

Schedule::Next Schedule::wish() const {
  if (stop_was_asked()) return Next::stop_for_signal;
  const bool is_due = since_checkpoint_.seconds() >= checkpoint_interval_;
  const double to_go_on = stretch_seconds_ + (is_due ? 2 : 1) * checkpoint_seconds_;
  if (kSinceProgramStart.seconds() + kSafety * to_go_on + closing_seconds(deadline_) > deadline_) {
    return Next::stop_for_deadline;
  }
  return is_due ? Next::checkpoint : Next::step;
}

}  // namespace maxton::app
