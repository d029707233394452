#pragma once

#include <Eigen/Core>

#include "solver/fdtd/sources/beam.hpp"
#include "solver/fdtd/sources/surface.hpp"

namespace maxton::fdtd {

/// A beam of 1 W at one frequency, on the values that its plane's couplings take. It is a sum of
/// the grid's own plane waves, and so goes one way only, however tight it is. Rows go along the
/// axis after the plane's normal, and columns along the last.
class BeamField {
 public:
  BeamField(const BeamLaunch& launch, const std::vector<Coupling>& couplings, double frequency);

  /// The partners of one coupling's values.
  [[nodiscard]] Eigen::MatrixXcd all(int coupling) const;
  [[nodiscard]] Eigen::VectorXcd column(int coupling, int index) const;

 private:
  /// The field is rows * amplitudes * columnsᵀ.
  struct Factors {
    Eigen::MatrixXcd rows;
    Eigen::MatrixXcd amplitudes;
    Eigen::MatrixXcd columns;
  };

  [[nodiscard]] double power(const BeamLaunch& launch,
                             const std::vector<Coupling>& couplings) const;

  std::vector<Factors> factors_;
};

}  // namespace maxton::fdtd
