#pragma once

#include <span>

#include "solver/core/results.hpp"
#include "solver/fdtd/drive.hpp"
#include "solver/fdtd/media/media.hpp"
#include "solver/fdtd/sources/pulse.hpp"

namespace maxton::fdtd {

/// Turns the scene's sources into what each step adds to the fields.
class Sources {
 public:
  /// Throws SceneError for a source that cannot radiate.
  Sources(const Scene& scene, const Grid& grid, const Media& media);

  /// In field_unit().
  [[nodiscard]] const std::vector<DriveTerm>& terms() const { return terms_; }
  [[nodiscard]] int signals() const { return static_cast<int>(dipoles_.size()); }
  /// One signal, which stays near or under 1, from a step on. It is zero before step 0.
  void fill(int signal, std::int64_t first_step, std::span<double> values) const;

  /// The V/m that a stored E of 1 stands for. It keeps the fields near 1 at any scale, and so
  /// within the range of a float.
  [[nodiscard]] double field_unit() const { return field_unit_; }
  /// The number of steps for which they are on.
  [[nodiscard]] std::int64_t steps() const { return steps_; }

  /// ∫ w(t) exp(iωt) dt for the waveform w of a source with amplitude 1 and phase 0, with t = 0 at
  /// E's step 0. The same integral of a field, over this, is the phasor that results hold.
  [[nodiscard]] std::complex<double> spectrum(double frequency) const;
  /// Above this the sources give nothing that matters.
  [[nodiscard]] double highest_frequency() const { return pulse_.highest_frequency(); }

  /// Each source's waveform, over the steps taken.
  [[nodiscard]] std::vector<Table> tables(std::int64_t steps_taken) const;

 private:
  [[nodiscard]] double current(double phase, std::int64_t step) const;

  double time_step_;
  std::vector<Dipole> dipoles_;
  Pulse pulse_;
  std::int64_t steps_;
  double field_unit_ = 0;
  std::vector<DriveTerm> terms_;
};

}  // namespace maxton::fdtd
