#pragma once

#include "solver/fdtd/monitors/awaited.hpp"
#include "solver/fdtd/monitors/probes.hpp"

namespace maxton::fdtd {

class Sources;
struct Harmonic;

/// Records the ringing at a point once the sources have ended, and fits damped modes to it.
class ResonanceFinder {
 public:
  /// One for each of the scene's monitors. Their values join the probes' columns.
  static std::vector<ResonanceFinder> plan(const Scene& scene, const Grid& grid,
                                           const Grid& stepped, const Geometry& geometry,
                                           const Sources& sources, Probes& probes);

  /// The record's row for the step that ends at `step`.
  void take(std::int64_t step, std::span<const double> row);
  /// Fits again, if the record has grown enough since the last fit.
  void look(const Look& look);
  [[nodiscard]] Awaited state() const;
  [[nodiscard]] Table table() const;
  void transfer(Archive& archive);

 private:
  ResonanceFinder(std::string name, PointReader reader, const Scene& scene, const Grid& grid,
                  const Sources& sources);

  /// E and Z₀H by component.
  [[nodiscard]] std::vector<std::vector<std::complex<double>>> signals() const;
  /// How far a mode has moved since the last fit, on the scale of the tolerance.
  [[nodiscard]] double movement_of(const Harmonic& mode, bool may_be_sealed) const;

  std::string name_;
  PointReader reader_;
  Band band_;
  double tolerance_;
  bool loses_energy_;
  /// Below this frequency nothing can lose energy; 0 if anything may.
  double light_line_;
  int stride_;
  /// In seconds.
  double interval_;
  double crossing_;
  std::int64_t first_step_;

  /// [sample][component][real, imaginary]
  std::vector<double> record_;
  /// Each mode's frequency and decay rate.
  std::vector<double> last_fit_;
  std::int64_t next_fit_;
  double change_ = 1;
};

}  // namespace maxton::fdtd
