#pragma once

#include "solver/core/simulation.hpp"
#include "solver/fdtd/decay.hpp"
#include "solver/fdtd/monitors/awaited.hpp"
#include "solver/fdtd/monitors/probes.hpp"

namespace maxton::fdtd {

class Sources;

inline constexpr double kDefaultMostCrossings = 1000;

/// The time that light takes along the region's diagonal.
double crossing_time(const Scene& scene);

/// The default one, if the run has a fixed length.
double tolerance_of(const Scene& scene);

/// Decides when a run ends, from the size of the fields at step numbers that the scene alone sets,
/// and from the results that it waits for.
class StopRule {
 public:
  StopRule(const Scene& scene, const Grid& grid, const Geometry& geometry, const Sources& sources);

  /// The first step past `step` at which the rule wants to see the fields.
  [[nodiscard]] std::int64_t next_look(std::int64_t step) const;
  /// Returns what it saw, if the awaited results are to be judged now.
  std::optional<Look> look(std::int64_t step, const Norms& norms, Probes& probes);
  void transfer(Archive& archive, std::int64_t step);

  [[nodiscard]] bool has_grown() const { return grown_; }
  /// `awaited` is whichever result is furthest from done, if the scene has any.
  [[nodiscard]] std::optional<Ending> ending(std::int64_t step,
                                             const std::optional<Awaited>& awaited) const;
  [[nodiscard]] Progress progress(std::int64_t step, const std::optional<Awaited>& awaited) const;

  [[nodiscard]] bool has_fixed_length() const { return !decay_; }
  /// A forecast, unless the length is fixed.
  [[nodiscard]] std::int64_t expected_steps() const { return expected_steps_; }

 private:
  std::int64_t source_steps_;
  std::int64_t look_every_;
  std::int64_t allowed_steps_;
  std::int64_t last_step_;
  std::int64_t expected_steps_;
  std::string reason_at_last_step_;
  std::optional<Decay> decay_;
  double most_drive_;
  double growth_limit_;
  double values_;
  /// Whether there are probes that the run waits for, once the spectra have settled.
  bool waits_for_probes_;

  double driven_peak_ = 0;
  bool grown_ = false;
};

}  // namespace maxton::fdtd
