#pragma once

#include <complex>

#include "solver/fdtd/geometry/geometry.hpp"
#include "solver/fdtd/yee_value.hpp"

namespace maxton::fdtd {

/// A medium's part in the update E <- keep E + gain curl H.
struct MediumCoefficients {
  double keep = 0;
  double gain = 0;
};

/// What each Yee value sees of the materials round it, as the stepping has it.
class Media {
 public:
  /// Keeps a reference to the geometry.
  Media(const Scene& scene, const Grid& grid, const Geometry& geometry);

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }

  [[nodiscard]] MediumCoefficients uniform(int material, int axis) const;
  [[nodiscard]] MediumCoefficients on_edge(const Geometry::Stack& stack, const Index3& cell,
                                           int axis) const;

  /// The relative permittivity of an E value, or permeability of an H value, with which phasors
  /// obey the stepped equations exactly where all faces lie along the axes. With
  /// Ω = (2/Δt) sin(ωΔt/2), those are curl H = -iΩ ε₀ε E and curl E = iΩ μ₀μ H.
  /// It is infinite in a perfect conductor.
  [[nodiscard]] std::complex<double> relative(const YeeValue& value, double frequency) const;
  /// What a drive of 1 adds to a value at once; zero in a perfect conductor.
  [[nodiscard]] double gain(const YeeValue& value) const;

 private:
  [[nodiscard]] MediumCoefficients on_edge(const YeeValue& value) const;

  const Geometry& geometry_;
  Grid grid_;
  double center_frequency_;
};

}  // namespace maxton::fdtd
