#pragma once

#include <span>

#include "solver/core/results.hpp"
#include "solver/fdtd/drive.hpp"
#include "solver/fdtd/media/media.hpp"
#include "solver/fdtd/sources/incident_wave.hpp"

namespace maxton::fdtd {

/// A dipole on the grid.
struct PlacedDipole {
  Dipole stated;
  /// The phasor of the current moment on each value, in A·m, or V·m on an H value. The values lie
  /// within the grid's sides. The dipole gives the power -½ Re Σ conj(moment) field.
  std::vector<std::pair<YeeValue, std::complex<double>>> moments;
};

/// Turns the scene's sources into what each step adds to the fields.
class Sources {
 public:
  /// Throws SceneError for a source that cannot radiate.
  Sources(const Scene& scene, const Grid& grid, const Media& media);

  /// In field_unit().
  [[nodiscard]] const std::vector<DriveTerm>& terms() const { return terms_; }
  [[nodiscard]] int signals() const;
  /// One signal, which stays near or under 1, from a step on. It is zero before step 0.
  void fill(int signal, std::int64_t first_step, std::span<double> values) const;

  /// The V/m that a stored E of 1 stands for. It keeps the fields near 1 at any scale, and so
  /// within the range of a float.
  [[nodiscard]] double field_unit() const { return field_unit_; }
  /// The most that one step adds to the root of the fields' sum of squares, in field_unit().
  [[nodiscard]] double most_drive() const { return most_drive_; }
  /// False if one is continuous. The run then has a fixed length.
  [[nodiscard]] bool ends() const { return ends_; }
  /// The number of steps for which they are on; far beyond any run if they never end.
  [[nodiscard]] std::int64_t steps() const { return steps_; }

  /// Throws SceneError, naming `key`, unless spectrum() serves every source at every reported
  /// frequency.
  void require_spectrum(const std::string& key) const;
  /// ∫ w(t) exp(iωt) dt for the waveform w of a source with amplitude 1 and phase 0, with t = 0 at
  /// E's step 0. The same integral of a field, over this, is the phasor that results hold.
  [[nodiscard]] std::complex<double> spectrum(double frequency) const;
  /// Above this the sources give nothing that matters.
  [[nodiscard]] double highest_frequency() const;

  /// They share one total field.
  [[nodiscard]] const std::vector<IncidentWave>& plane_waves() const { return plane_waves_; }
  [[nodiscard]] const std::vector<PlacedDipole>& dipoles() const { return dipoles_; }
  /// Lines for the user, such as where the total field lies.
  [[nodiscard]] const std::vector<std::string>& description() const { return description_; }

  /// Each source's waveform, over the steps taken.
  [[nodiscard]] std::vector<Table> tables(std::int64_t steps_taken) const;

 private:
  struct Timing;
  class Builder;

  std::shared_ptr<const Timing> timing_;
  std::vector<IncidentWave> plane_waves_;
  std::vector<PlacedDipole> dipoles_;
  std::vector<DriveTerm> terms_;
  std::vector<std::string> description_;
  double field_unit_ = 0;
  double most_drive_ = 0;
  std::int64_t steps_ = 0;
  bool ends_ = true;
};

}  // namespace maxton::fdtd
