#include "solver/fdtd/sources/pulse.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace maxton::fdtd {
namespace {

/// In standard deviations: half the pulse's length, and half the band.
constexpr double kHalfLength = 5.5;
constexpr double kHalfBand = 1.75;
constexpr double kFarthestHalfBand = 3.5;
/// Keeps the pulse for a narrow band a dozen periods long.
constexpr double kLeastRelativeBandwidth = 0.15;

double gaussian(double deviations) { return std::exp(-deviations * deviations / 2); }

double bandwidth_of(const Band& band, bool phased) {
  const double half_band = (band.high - band.low) / 2;
  double bandwidth = std::max(half_band / kHalfBand, kLeastRelativeBandwidth * band.center());
  if (phased) {
    // The lobe at negative frequencies turns the other way. Keep it under 1e-4 of the other.
    const double unmixed = std::sqrt(2 * band.center() * band.low / std::log(1e4));
    bandwidth = std::min(bandwidth, std::max(unmixed, half_band / kFarthestHalfBand));
  }
  return bandwidth;
}

}  // namespace

Pulse::Pulse(const Band& band, bool phased)
    : angular_frequency_(2 * std::numbers::pi * band.center()),
      width_(1 / (2 * std::numbers::pi * bandwidth_of(band, phased))) {
  constexpr int kSamples = 4096;
  double peak = 0;
  for (int i = 0; i < kSamples; ++i) {
    const double step = duration() / kSamples;
    peak = std::max(peak, std::abs(current(i * step, (i + 1) * step, 0)));
  }
  scale_ = 1 / peak;
}

double Pulse::duration() const { return 2 * kHalfLength * width_; }

double Pulse::highest_frequency() const {
  return (angular_frequency_ + kHalfLength / width_) / (2 * std::numbers::pi);
}

double Pulse::current(double from, double to, double phase) const {
  return (moment(to, phase) - moment(from, phase)) / (to - from);
}

double Pulse::moment(double time, double phase) const {
  const double from_middle = time - duration() / 2;
  if (time <= 0 || time >= duration()) return 0;
  return scale_ * (gaussian(from_middle / width_) - gaussian(kHalfLength)) *
         std::cos(angular_frequency_ * from_middle - phase);
}

}  // namespace maxton::fdtd
