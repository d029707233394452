#pragma once

#include "solver/core/archive.hpp"
#include "solver/fdtd/stepping/engine.hpp"

namespace maxton::fdtd {

/// Judges, from a series of looks, whether the fields have died away.
///
/// It goes by H, because a dipole's near field swamps the peak of E, and by each probe, because one
/// may sit where the field is weak or late. A standing wave passes through zero, so all must be
/// small at two looks in a row.
class Decay {
 public:
  Decay(double tolerance, Precision precision, std::int64_t source_steps);

  /// `probe_level` is the most that any probe has shown since the last look, over its own peak.
  void look(std::int64_t step, const Norms& norms, double probe_level);
  void transfer(Archive& archive);

  [[nodiscard]] double tolerance() const { return tolerance_; }
  /// The amplitude that is left, over its peak.
  [[nodiscard]] double level() const { return level_; }
  [[nodiscard]] bool is_complete() const { return complete_; }
  [[nodiscard]] double epsilon() const { return epsilon_; }
  [[nodiscard]] const Norms& peak() const { return peak_; }

 private:
  [[nodiscard]] bool only_rounding_is_left(std::int64_t step, double magnetic);

  double tolerance_;
  double epsilon_;
  std::int64_t source_steps_;

  Norms peak_;
  double magnetic_before_ = 0;
  double probes_before_ = 1;
  double steady_magnetic_ = 0;
  std::int64_t steady_since_ = 0;
  double level_ = 1;
  bool complete_ = false;
};

}  // namespace maxton::fdtd
