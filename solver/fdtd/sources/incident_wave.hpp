#pragma once

#include <memory>

#include "solver/fdtd/sources/total_field.hpp"

namespace maxton::fdtd {

/// A plane wave at one frequency, as a product of one factor along each axis.
struct WavePhasors {
  /// The indices that it covers.
  IndexBox cells{};
  /// By component and axis, from the first of `cells` on.
  std::array<std::array<std::vector<std::complex<double>>, 3>, kComponents> factors{};

  /// In V/m, H in E's units. Each is the phasor at the value's own place; H's half step is the
  /// Fourier sum's to allow for.
  [[nodiscard]] std::complex<double> operator()(const YeeValue& value) const {
    const auto& [x, y, z] = factors[value.component];
    return x[value.cell[0] - cells[0].begin] * y[value.cell[1] - cells[1].begin] *
           z[value.cell[2] - cells[2].begin];
  }
};

/// What a plane wave is on the grid: the stepped equations' own solution with the layers, or in a
/// periodic cell with the incident medium alone. All values include `amplitude` and `phase`.
class IncidentWave {
 public:
  /// How far past the total field's faces at() reaches, in cells. In a periodic cell it reaches
  /// as far on both sides of the plane. It never goes more than two cells past the region.
  static constexpr int kReach = 5;

  struct Model;
  explicit IncidentWave(std::shared_ptr<const Model> model) : model_(std::move(model)) {}

  [[nodiscard]] const PlaneWave& stated() const;
  [[nodiscard]] const TotalField& total_field() const;
  /// The axis across the layers or the source plane, and whether the wave goes up it or down.
  [[nodiscard]] int normal() const;
  [[nodiscard]] int sign() const;
  /// Whether at() holds layers or a wall, and so is more than one wave in one medium.
  [[nodiscard]] bool is_layered() const;

  /// Takes microseconds for each cell along an axis.
  [[nodiscard]] WavePhasors at(double frequency) const;

  /// False past the cut-off of a run with a fixed wavevector, and within 5° of it, where the pulse
  /// has too little. Results there are NaN.
  [[nodiscard]] bool reaches(double frequency) const;
  /// Of the incoming wave where it reaches the objects, in W/m². It is that of a true wave with
  /// this E, and not the grid's own flux, since small objects answer to E.
  [[nodiscard]] double intensity(double frequency) const;
  /// From normal(), in the incident medium; NaN past cut-off.
  [[nodiscard]] double angle(double frequency) const;
  /// The refractive index of the incident medium.
  [[nodiscard]] double index(double frequency) const;
  /// The part of the wavevector that lies across normal(), in rad/m. Along a periodic axis it is
  /// the Bloch wavenumber.
  [[nodiscard]] Vec3 wavevector(double frequency) const;

  [[nodiscard]] const Model& model() const { return *model_; }

 private:
  std::shared_ptr<const Model> model_;
};

}  // namespace maxton::fdtd
