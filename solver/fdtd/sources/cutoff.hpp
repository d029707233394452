#pragma once

// Across periodic sides a run has one wavevector for all frequencies. The wave then grows steeper
// as the frequency falls, and stops travelling at a cut-off.

#include "solver/fdtd/sources/layers.hpp"

namespace maxton::fdtd {

/// A plane wave's direction at each frequency, on an ideal grid.
class Incidence {
 public:
  Incidence(const Scene& scene, const PlaneWave& wave, Layers layers);

  /// The wavevector along the layers, over the wavenumber in vacuum.
  [[nodiscard]] Vec3 across(double frequency) const;
  /// The sine of the angle from the normal; above 1 past cut-off.
  [[nodiscard]] double sine(double frequency) const;
  [[nodiscard]] bool reaches(double frequency) const;
  /// The frequencies that the run reports and reaches, from the lowest to the highest.
  [[nodiscard]] Band reached() const;
  /// Narrows limits to keep a waveform for `band` off the cut-offs at both ends of the layers,
  /// where waves linger.
  [[nodiscard]] Limits within_cutoffs(const Band& band, Limits limits) const;
  /// The least wavenumber along the normal in an absorber, over the one that it is made for.
  [[nodiscard]] double least_steepness() const;
  /// The same at one frequency, for the diffraction orders but the zeroth, whether they travel or
  /// not. It falls to 0 at a Rayleigh anomaly, and is infinite if nothing diffracts.
  [[nodiscard]] double least_order_steepness(double frequency) const;

 private:
  [[nodiscard]] double index(const Material& material, double frequency) const;
  /// The squared wavenumber along the normal, over that in vacuum.
  [[nodiscard]] double along_normal(const Material& material, double frequency) const;
  [[nodiscard]] bool leaves_freely() const;

  Heading heading_;
  Layers layers_;
  Band band_;
  double absorber_index_;
  bool exit_is_open_;
  double tuned_ = 0;
  std::array<bool, 3> periodic_{};
  /// Of the axes along which objects repeat; 0 for the others.
  Vec3 periods_{};
  bool is_bloch_ = false;
};

/// The size of the scene's Bloch wavenumber along an axis. In one of several runs, a bound for
/// them all, so that they can share one grid.
double largest_bloch(const Scene& scene, int axis);

}  // namespace maxton::fdtd
