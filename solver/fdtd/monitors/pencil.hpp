#pragma once

#include "solver/fdtd/monitors/harmonics.hpp"

namespace maxton::fdtd {

/// amplitudes[i] exp(rate n) at sample n of signal i.
struct Exponential {
  std::complex<double> rate;
  std::vector<std::complex<double>> amplitudes{};
  /// What noise alone does to the rate.
  double error = 0;
};

struct Pencil {
  std::vector<Exponential> terms{};
  /// Whether more is left over than rounding explains, and a narrower band could resolve it.
  bool crowded = false;
};

/// Splits signals into exponentials by the matrix pencil method, leaving out the samples before
/// `first`. The cost does not grow with their length.
Pencil solve_pencil(std::span<const Signal> signals, int first);

}  // namespace maxton::fdtd
