#pragma once

#include "solver/fdtd/scene/band.hpp"

namespace maxton::fdtd {

/// The frequencies that a source must stay between, in Hz.
struct Limits {
  double floor = 0;
  double ceiling = 0;
};

/// The widest Gaussian edge, in Hz, with which a spectrum covers a band and keeps within limits.
double edge_within(const Band& band, const Limits& limits);

/// A dipole moment that covers a band: a cosine under a Gaussian that falls to zero at both ends.
/// Currents are differences of it, so they sum to zero and leave no charge behind.
class Pulse {
 public:
  /// `phased` asks for a pulse that sources can share with phases between them.
  Pulse(const Band& band, bool phased);
  /// A longer pulse with a flat spectrum, which is down to 1e-6 at the limits.
  Pulse(const Band& band, const Limits& limits);

  /// Whether Pulse(band, true) keeps phases right to 1e-4 all over the band.
  [[nodiscard]] static bool keeps_phases(const Band& band);

  [[nodiscard]] double duration() const;
  [[nodiscard]] double lowest_frequency() const;
  [[nodiscard]] double highest_frequency() const;
  /// The mean current between two times, with a peak of 1.
  [[nodiscard]] double current(double from, double to, double phase) const;

 private:
  Pulse(double center, double bandwidth, double flat);

  [[nodiscard]] double moment(double time, double phase) const;

  double angular_frequency_;
  /// The Gaussian's standard deviation in time.
  double width_;
  /// Half the width of the spectrum's flat top, in rad/s.
  double flat_;
  double scale_ = 1;
};

}  // namespace maxton::fdtd
