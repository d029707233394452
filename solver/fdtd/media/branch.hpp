#pragma once

// Dispersion in discrete time. Poles follow the trapezoidal rule, which keeps a passive medium
// passive at any time step.

#include <complex>
#include <span>
#include <vector>

#include "solver/fdtd/geometry/geometry.hpp"

namespace maxton::fdtd {

/// An oscillator, with the step as the unit of time. Under a mean field E, its velocity v gains
/// `give` (E - `stiffness` x - `drag` v) in a step, and the polarisation `carry` v + `push` Δv.
template <class Real>
struct Oscillator {
  Real give;
  Real stiffness;
  Real drag;
  Real carry;
  Real push;
};

template <class Real>
struct PoleShare {
  /// An index into Dispersion::oscillators().
  int oscillator;
  Real share;
};

/// Adds `weight` / ε(ω) to an inverse permittivity, where ε is some materials side by side.
struct Branch {
  double weight = 1;
  /// Far above all poles.
  double permittivity = 0;
  /// σΔt/ε₀.
  double loss = 0;
  std::vector<PoleShare<double>> poles{};
};

/// The poles of a scene's materials.
class Dispersion {
 public:
  Dispersion(std::span<const Material> materials, double time_step, const Band& band);

  [[nodiscard]] const std::vector<Oscillator<double>>& oscillators() const { return oscillators_; }

  /// `direction` has the squared components of the field's direction.
  [[nodiscard]] Branch branch(double weight, std::span<const Share> shares,
                              const Vec3& direction) const;
  /// What the branch's own field gains at once from a curl of 1.
  [[nodiscard]] double gain(const Branch& branch) const;
  /// The branch's part of the inverse permittivity, as stepped.
  [[nodiscard]] std::complex<double> inverse_at(const Branch& branch, double frequency) const;
  [[nodiscard]] double static_inverse(const Branch& branch) const;

 private:
  std::span<const Material> materials_;
  double time_step_;
  /// The step that makes the trapezoidal rule exact in the middle of the band.
  double warped_step_;
  std::vector<Pole> poles_;
  std::vector<Oscillator<double>> oscillators_;
  std::vector<int> first_pole_of_;
};

}  // namespace maxton::fdtd
