#pragma once

#include <cstdint>

#include "app/stopwatch.hpp"
#include "solver/core/ranks.hpp"

namespace maxton::app {

/// Decides by the clock when a run saves its state, and when it stops.
class Schedule {
 public:
  /// In rising order of urgency.
  enum class Next : std::uint8_t { step, checkpoint, stop_for_deadline, stop_for_signal };

  /// The deadline is in seconds since the program started. The size is a forecast.
  Schedule(double checkpoint_interval, double deadline, double checkpoint_bytes);

  /// What all ranks are to do, after a stretch of steps that took so long. Collective.
  [[nodiscard]] Next after_stretch(double seconds, const Ranks& ranks);
  void note_checkpoint(double seconds);

 private:
  [[nodiscard]] Next wish() const;

  double checkpoint_interval_;
  double deadline_;
  /// How long these may take.
  double checkpoint_seconds_;
  double stretch_seconds_ = 0;
  Stopwatch since_checkpoint_;
};

}  // namespace maxton::app
