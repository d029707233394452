#pragma once

#include <map>

#include "solver/fdtd/sources/excitation.hpp"

namespace maxton::fdtd {

struct FilterTap {
  /// In steps; it may be negative.
  int delay = 0;
  double weight = 0;
};

/// Finds the few delayed copies of a signal that add up to a given response, at the frequencies
/// that a waveform has. Many Yee values can then share one signal.
class Filters {
 public:
  /// Taps are `spacing` of the shortest period apart. `tolerance` bounds the response's error.
  Filters(const Excitation& excitation, double spacing, double tolerance);

  /// Where responses are to be given.
  [[nodiscard]] const std::vector<double>& frequencies() const { return frequencies_; }
  /// `delay`, in seconds, is a guess at the response's own.
  [[nodiscard]] std::vector<FilterTap> fit(std::span<const std::complex<double>> response,
                                           double delay);
  /// The largest error so far, which is above the tolerance where even the most taps fell short.
  [[nodiscard]] double worst_error() const { return worst_error_; }

 private:
  /// One choice of taps. Its matrices have a column for each tap, and a row for the real and the
  /// imaginary part at each frequency.
  struct Design {
    std::vector<int> delays;
    std::vector<double> responses;
    std::vector<double> solver;
  };

  [[nodiscard]] Design design(int taps, int spacing) const;
  [[nodiscard]] const std::vector<std::complex<double>>& advance_by(int steps);

  double time_step_;
  double tolerance_;
  double worst_error_ = 0;
  std::vector<double> frequencies_;
  std::vector<double> importance_;
  std::vector<Design> designs_;
  std::map<int, std::vector<std::complex<double>>> advances_;
};

/// Makes the terms' delays start from 0, and the signals begin that much sooner.
void remove_advance(Emission& emission);

}  // namespace maxton::fdtd
