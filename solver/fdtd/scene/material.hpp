#pragma once

#include <cmath>
#include <complex>
#include <optional>
#include <string>
#include <vector>

#include "solver/core/vec3.hpp"
#include "solver/fdtd/scene/band.hpp"
#include "solver/fdtd/scene/turn.hpp"

namespace maxton::fdtd {

/// A tensor's values along the three axes.
struct Diagonal : Vec3 {
  // NOLINTNEXTLINE(google-explicit-constructor): one value is the usual case.
  Diagonal(double all) : Vec3{all, all, all} {}
  Diagonal(double x, double y, double z) : Vec3{x, y, z} {}

  [[nodiscard]] double least() const { return std::ranges::min(*this); }
  [[nodiscard]] double most() const { return std::ranges::max(*this); }
};

/// The susceptibility (strength + slope s) / (s² + damping s + resonance²), with s = -iω and rates
/// in rad/s. A Drude pole has no resonance and no slope, a Lorentz pole no slope, and a Debye pole
/// neither strength nor resonance.
struct Pole {
  double strength = 0;
  double slope = 0;
  double damping = 0;
  double resonance = 0;

  [[nodiscard]] std::complex<double> at(double frequency) const;
  bool operator==(const Pole&) const = default;
};

struct Material {
  std::string name = "vacuum";
  /// Far above all poles.
  Diagonal permittivity = 1;
  /// S/m; infinite for a perfect conductor.
  double conductivity = 0;
  Diagonal permeability = 1;
  /// The same along each axis. Their sum is passive at every frequency.
  std::vector<Pole> poles{};
  /// A line for the user on where it comes from, and how well it is fitted.
  std::string note{};
  /// Of a fitted material: the RMS of |Δε| / |ε| over the band.
  std::optional<double> fit_error{};

  [[nodiscard]] bool is_perfect_conductor() const { return std::isinf(conductivity); }
  [[nodiscard]] bool is_lossy() const;
  /// With the poles and the conductivity.
  [[nodiscard]] std::complex<double> permittivity_at(double frequency, int axis) const;
  /// How much shorter its shortest wave in the band is than vacuum's. Fields that only decay, as in
  /// a metal or at the heart of a narrow line, are no waves.
  [[nodiscard]] double index(const Band& band) const;
  /// The shortest depth, over the band, at which a field has fallen by e. Infinite if none falls.
  [[nodiscard]] double skin_depth(const Band& band) const;
  /// The index that the very front of a wave sees, which limits the time step.
  [[nodiscard]] double front_index() const {
    return std::sqrt(permittivity.least() * permeability.least());
  }
  bool operator==(const Material&) const = default;
};

void turn(Material& material, const Turn& by);

}  // namespace maxton::fdtd
