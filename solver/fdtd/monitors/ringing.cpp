#include "solver/fdtd/monitors/ringing.hpp"

#include <algorithm>
#include <bit>
#include <unsupported/Eigen/FFT>

namespace maxton::fdtd {
namespace {

/// How far a line spreads under the window, in turns a record.
constexpr double kSpread = 4;

}  // namespace

double amplitude_of(const Harmonic& mode) {
  double squared = 0;
  for (const std::complex<double>& amplitude : mode.amplitudes) squared += std::norm(amplitude);
  return 2 * std::sqrt(squared);
}

Ringing::Ringing(std::vector<Signal> signals, double interval, const Band& band)
    : signals_(std::move(signals)), interval_(interval), band_(band) {
  constexpr double kRoundOnePoint = 0.1;
  if (band.low == band.high) {
    band_ = {band.low * (1 - kRoundOnePoint), band.high * (1 + kRoundOnePoint)};
  }
  modes_ = find_harmonics(signals_, interval, band_);
  for (std::size_t n = 0; n < signals_.front().size(); ++n) {
    double squared = 0;
    for (const Signal& signal : signals_) squared += std::norm(signal[n]);
    peak_ = std::max(peak_, std::sqrt(squared));
  }
}

std::vector<Signal> Ringing::remainders() const {
  std::vector<Signal> remainders = signals_;
  for (const Harmonic& mode : modes_) {
    const std::complex step =
        std::exp(-interval_ * std::complex(mode.decay_rate, 2 * std::numbers::pi * mode.frequency));
    for (std::size_t i = 0; i < remainders.size(); ++i) {
      std::complex term = mode.amplitudes[i];
      for (std::complex<double>& value : remainders[i]) {
        value -= term;
        term *= step;
      }
    }
  }
  return remainders;
}

double Ringing::unexplained() const {
  if (peak_ == 0) return 0;
  const std::size_t samples = signals_.front().size();
  const std::size_t lines = std::bit_ceil(2 * samples);
  // The window passes over the start, where the direct pulse and short-lived modes are.
  std::vector<double> window(samples);
  for (std::size_t n = 0; n < samples; ++n) {
    const double share = (static_cast<double>(n) + 0.5) / static_cast<double>(samples);
    window[n] =
        std::pow(std::sin(std::numbers::pi * share), 6) * 16 / 5 / static_cast<double>(samples);
  }
  Eigen::FFT<double> transform;
  std::vector<double> squares(lines);
  for (Signal& remainder : remainders()) {
    for (std::size_t n = 0; n < samples; ++n) remainder[n] = window[n] * std::conj(remainder[n]);
    remainder.resize(lines);
    Signal spectrum;
    transform.fwd(spectrum, remainder);
    for (std::size_t i = 0; i < lines; ++i) squares[i] += std::norm(spectrum[i]);
  }
  // Modes just outside the band spread into it, but have their peaks outside.
  const double lines_per_hertz = interval_ * static_cast<double>(lines);
  const auto last = std::min(static_cast<std::size_t>(band_.high * lines_per_hertz), lines - 2);
  double most = 0;
  for (auto i = static_cast<std::size_t>(band_.low * lines_per_hertz) + 1; i <= last; ++i) {
    if (squares[i] >= std::max(squares[i - 1], squares[i + 1])) most = std::max(most, squares[i]);
  }
  // In a band that the record cannot yet resolve, a mode may hide on a neighbour's flank.
  if ((band_.high - band_.low) * interval_ * static_cast<double>(samples) < kSpread) {
    most = std::max(most, squares[last]);
  }
  return 2 * std::sqrt(most) / peak_;
}

}  // namespace maxton::fdtd
