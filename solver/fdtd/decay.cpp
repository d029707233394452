#include "solver/fdtd/decay.hpp"

#include <cmath>
#include <limits>
#include <utility>

namespace maxton::fdtd {
namespace {

/// Once H is this far under the tolerance, a probe can only be showing static charge or noise.
constexpr double kProbePatience = 1e-3;

}  // namespace

Decay::Decay(double tolerance, Precision precision, std::int64_t source_steps)
    : tolerance_(tolerance),
      epsilon_(precision == Precision::float32 ? std::numeric_limits<float>::epsilon()
                                               : std::numeric_limits<double>::epsilon()),
      source_steps_(source_steps) {}

void Decay::look(std::int64_t step, const Norms& norms, double probe_level) {
  peak_ = {std::max(peak_.electric, norms.electric), std::max(peak_.magnetic, norms.magnetic)};
  const double magnetic = std::max(norms.magnetic, std::exchange(magnetic_before_, norms.magnetic));
  const double probes = std::max(probe_level, std::exchange(probes_before_, probe_level));
  const bool is_residue = only_rounding_is_left(step, norms.magnetic);
  if (step < source_steps_) return;
  const double grid = peak_.magnetic > 0 ? std::sqrt(magnetic / peak_.magnetic) : 0;
  level_ = std::max(grid, std::min(probes, grid / kProbePatience));
  complete_ = level_ <= tolerance_ || is_residue;
}

/// Rounding leaves a static H in proportion to the peak of E. In a scene far smaller than the
/// wavelength, that can be more than the tolerance of H's own peak.
bool Decay::only_rounding_is_left(std::int64_t step, double magnetic) {
  constexpr double kMostRoundings = 1000;
  constexpr int kWaitsPerPulse = 6;
  constexpr double kSteadyWithin = 0.02;
  if (std::abs(magnetic - steady_magnetic_) > kSteadyWithin * steady_magnetic_) {
    steady_magnetic_ = magnetic;
    steady_since_ = step;
  }
  return step - steady_since_ >= source_steps_ / kWaitsPerPulse &&
         magnetic <= std::pow(kMostRoundings * epsilon_, 2) * peak_.total();
}

void Decay::transfer(Archive& archive) {
  archive.value("decay/electric_peak", peak_.electric);
  archive.value("decay/magnetic_peak", peak_.magnetic);
  archive.value("decay/magnetic_before", magnetic_before_);
  archive.value("decay/probes_before", probes_before_);
  archive.value("decay/steady_magnetic", steady_magnetic_);
  archive.value("decay/steady_since", steady_since_);
  archive.value("decay/level", level_);
}

}  // namespace maxton::fdtd
