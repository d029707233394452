#pragma once

#include <cmath>
#include <complex>
#include <numbers>
#include <span>
#include <vector>

#include "solver/fdtd/scene/band.hpp"

namespace maxton::fdtd {

using Signal = std::vector<std::complex<double>>;

/// amplitudes[i] exp(-2πi frequency t - decay_rate t) in signal i, with t = 0 at the first sample.
struct Harmonic {
  /// Hz.
  double frequency = 0;
  /// 1/s; 0 if no decay can be told from noise.
  double decay_rate = 0;
  /// A real signal's peak phasor is twice this.
  std::vector<std::complex<double>> amplitudes{};
  /// Hz: the uncertainty of the frequency, and of decay_rate / 2π.
  double error = 0;

  [[nodiscard]] double q() const {
    return decay_rate > 0 ? std::numbers::pi * frequency / decay_rate : HUGE_VAL;
  }
};

/// The harmonics that the signals share inside the band, by rising frequency. The signals have one
/// length and like units, and are sampled every `interval` seconds. A harmonic that they do not pin
/// down yet is left out. A band of one frequency is widened by a tenth each way.
std::vector<Harmonic> find_harmonics(std::span<const Signal> signals, double interval,
                                     const Band& band);

}  // namespace maxton::fdtd
