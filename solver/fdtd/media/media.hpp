#pragma once

#include "solver/fdtd/media/averaging.hpp"
#include "solver/fdtd/media/branch.hpp"
#include "solver/fdtd/yee_value.hpp"

namespace maxton::fdtd {

/// How an edge answers a curl c: its E gains (`gain` + the branches) times (c - `loss` E).
struct EdgeMedium {
  static constexpr int kBlended = -1;

  double gain = 0;
  double loss = 0;
  std::vector<Branch> branches{};
  /// If it holds just one, which of Geometry::materials().
  int material = kBlended;
  /// It lies in opaque metal, wholly or in part.
  bool touches_metal = false;

  [[nodiscard]] double keep() const { return 1 - gain * loss; }
};

/// What each Yee value sees of the materials round it. Neighbourhood adds the coupling between
/// them.
class Media {
 public:
  /// Keeps a reference to the geometry.
  Media(const Scene& scene, const Grid& grid, const Geometry& geometry);

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Dispersion& dispersion() const { return dispersion_; }
  /// Whether any edge may depend on its neighbours' curls.
  [[nodiscard]] bool couples() const { return couples_; }
  /// Whether any face may have a gain other than 1.
  [[nodiscard]] bool has_face_gains() const { return has_face_gains_; }
  /// By material: the real permittivity in the middle of the band.
  [[nodiscard]] std::span<const Vec3> central_permittivity() const { return central_; }
  /// The highest inverse permittivity that the time step allows for.
  [[nodiscard]] double fastest_inverse() const { return fastest_inverse_; }
  /// Whether a material is negative or mostly imaginary somewhere in the band, yet not opaque.
  [[nodiscard]] bool is_plasmonic(int material) const { return plasmonic_[material]; }
  [[nodiscard]] bool has_plasmonic() const { return std::ranges::count(plasmonic_, true) > 0; }

  [[nodiscard]] EdgeMedium uniform(int material, int axis) const;
  [[nodiscard]] EdgeMedium on_edge(const Geometry::Stack& stack, const Index3& cell,
                                   int axis) const;
  /// What H gains from a curl of -1; zero in a perfect conductor.
  [[nodiscard]] double on_face(const Geometry::Stack& stack, const Index3& cell, int axis) const;
  /// The box, `side` cells wide, round a point in grid indices.
  [[nodiscard]] Blend blend_at(const Geometry::Stack& stack, const Vec3& point,
                               double side = 1) const;

  /// The relative permittivity of an E value, or permeability of an H value, with which phasors
  /// obey the stepped equations exactly where all faces lie along the axes. With
  /// Ω = (2/Δt) sin(ωΔt/2), those are curl H = -iΩ ε₀ε E and curl E = iΩ μ₀μ H.
  /// It is infinite in a perfect conductor.
  [[nodiscard]] std::complex<double> relative(const YeeValue& value, double frequency) const;
  /// What a drive of 1 adds to a value at once; zero in a perfect conductor.
  [[nodiscard]] double gain(const YeeValue& value) const;

 private:
  [[nodiscard]] Geometry::Stack around(const Index3& cell) const;
  [[nodiscard]] EdgeMedium conducting(double permittivity, double conductivity) const;
  [[nodiscard]] EdgeMedium blended(const Blend& blend, int axis) const;
  [[nodiscard]] EdgeMedium exactly_dispersive(const Blend& blend, int axis) const;
  [[nodiscard]] EdgeMedium linearly_dispersive(const Blend& blend, int axis) const;

  const Geometry& geometry_;
  const std::vector<Material>& materials_;
  Grid grid_;
  double center_frequency_;
  Dispersion dispersion_;
  std::vector<Vec3> central_;
  std::vector<bool> plasmonic_;
  double fastest_inverse_ = 0;
  bool conformal_;
  bool magnetic_;
  bool has_face_gains_;
  bool couples_ = false;
};

}  // namespace maxton::fdtd
