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

/// In standard deviations: how far the band's ends lie past a flat top.
constexpr double kShoulder = 1.2;

/// The lobe at negative frequencies turns the other way. This keeps it under 1e-4 of the other.
double unmixed_bandwidth(const Band& band) {
  return std::sqrt(2 * band.center() * band.low / std::log(1e4));
}

double bandwidth_of(const Band& band, bool phased) {
  const double half_band = (band.high - band.low) / 2;
  double bandwidth = std::max(half_band / kHalfBand, kLeastRelativeBandwidth * band.center());
  if (phased) {
    bandwidth =
        std::min(bandwidth, std::max(unmixed_bandwidth(band), half_band / kFarthestHalfBand));
  }
  return bandwidth;
}

}  // namespace

double edge_within(const Band& band, const Limits& limits) {
  // Both the error function and the Gaussian are at 1e-6 by then.
  constexpr double kPastFlatTop = 4.8;
  constexpr double kPastMiddle = 5.3;
  const double gap = std::min(band.low - limits.floor, limits.ceiling - band.high);
  return std::min(gap / (kPastFlatTop - kShoulder),
                  (gap + (band.high - band.low) / 2) / kPastMiddle);
}

Pulse::Pulse(const Band& band, bool phased) : Pulse(band.center(), bandwidth_of(band, phased), 0) {}

Pulse::Pulse(const Band& band, const Limits& limits)
    : Pulse(band.center(), edge_within(band, limits),
            std::max((band.high - band.low) / 2 - kShoulder * edge_within(band, limits), 0.0)) {}

Pulse::Pulse(double center, double bandwidth, double flat)
    : angular_frequency_(2 * std::numbers::pi * center),
      width_(1 / (2 * std::numbers::pi * bandwidth)),
      flat_(2 * std::numbers::pi * flat) {
  constexpr int kSamples = 4096;
  constexpr double kMostPeriods = 32;
  // The peak of a pulse of many periods is in its middle.
  const double searched = std::min(duration(), kMostPeriods / center);
  const double start = (duration() - searched) / 2;
  const double step = searched / kSamples;
  double peak = 0;
  for (int i = 0; i < kSamples; ++i) {
    peak = std::max(peak, std::abs(current(start + i * step, start + (i + 1) * step, 0)));
  }
  scale_ = 1 / peak;
}

bool Pulse::keeps_phases(const Band& band) {
  return bandwidth_of(band, true) <= unmixed_bandwidth(band);
}

double Pulse::duration() const { return 2 * kHalfLength * width_; }

double Pulse::lowest_frequency() const {
  return std::max(angular_frequency_ - flat_ - kHalfLength / width_, 0.0) / (2 * std::numbers::pi);
}

double Pulse::highest_frequency() const {
  return (angular_frequency_ + flat_ + kHalfLength / width_) / (2 * std::numbers::pi);
}

double Pulse::current(double from, double to, double phase) const {
  return (moment(to, phase) - moment(from, phase)) / (to - from);
}

double Pulse::moment(double time, double phase) const {
  const double from_middle = time - duration() / 2;
  if (time <= 0 || time >= duration()) return 0;
  const double beat = flat_ * from_middle;
  return scale_ * (gaussian(from_middle / width_) - gaussian(kHalfLength)) *
         std::cos(angular_frequency_ * from_middle - phase) *
         (beat == 0 ? 1 : std::sin(beat) / beat);
}

}  // namespace maxton::fdtd
