#pragma once

#include "solver/fdtd/scene/band.hpp"

namespace maxton::fdtd {

/// A dipole moment that covers a band: a cosine under a Gaussian that falls to zero at both ends.
/// Currents are differences of it, so they sum to zero and leave no charge behind.
class Pulse {
 public:
  /// `phased` asks for a pulse that sources can share with phases between them.
  Pulse(const Band& band, bool phased);

  [[nodiscard]] double duration() const;
  [[nodiscard]] double highest_frequency() const;
  /// The mean current between two times, with a peak of 1.
  [[nodiscard]] double current(double from, double to, double phase) const;

 private:
  [[nodiscard]] double moment(double time, double phase) const;

  double angular_frequency_;
  /// The Gaussian's standard deviation in time.
  double width_;
  double scale_ = 1;
};

}  // namespace maxton::fdtd
