#pragma once

#include "solver/fdtd/monitors/harmonics.hpp"

namespace maxton::fdtd {

/// Its peak, over all signals together, at the first sample.
double amplitude_of(const Harmonic& mode);

/// Signals, the modes in them, and how well those account for them.
class Ringing {
 public:
  Ringing(std::vector<Signal> signals, double interval, const Band& band);

  [[nodiscard]] const std::vector<Harmonic>& modes() const { return modes_; }
  /// Its amplitude over the signals' peak.
  [[nodiscard]] double share_of(const Harmonic& mode) const { return amplitude_of(mode) / peak_; }
  /// The same for the strongest line in the band that lasts, and that the modes leave out.
  [[nodiscard]] double unexplained() const;

 private:
  [[nodiscard]] std::vector<Signal> remainders() const;

  std::vector<Signal> signals_;
  double interval_;
  Band band_;
  std::vector<Harmonic> modes_;
  double peak_ = 0;
};

}  // namespace maxton::fdtd
