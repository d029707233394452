#pragma once

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// A dipole in an endless, uniform, lossless medium, on cells like those round it in a grid. Axes
/// of a single cell stay so. It has the grid's own small errors, so those cancel in a ratio.
class FreeDipole {
 public:
  FreeDipole(const Grid& grid, const Dipole& dipole);

  /// In W. NaN if a Bloch phase leaves it no wave to give off.
  [[nodiscard]] double power(double frequency, double permittivity, double permeability) const;
  /// Roughly, the part of its own field that does work, over the whole.
  [[nodiscard]] double working_share(double frequency, double index) const;

 private:
  /// An axis along which waves spread, and the two values that share the dipole along it.
  struct Spread {
    int axis = 0;
    double width = 0;
    double upper_weight = 0;
  };

  /// For a plane wave: its differences' wavenumber, and its direction along the spreads.
  [[nodiscard]] double strength_of_wave(double wavenumber, const Vec3& direction,
                                        double whole_squared) const;

  Dipole dipole_;
  double time_step_;
  std::vector<Spread> spreads_;
  /// Of the other axes.
  Vec3 bloch_{};
  double periods_ = 1;
};

}  // namespace maxton::fdtd
