#pragma once

// The part of a fit that is linear: how much of each pole, once their places are chosen.

#include <complex>
#include <vector>

#include "io/materials/nonnegative.hpp"
#include "solver/fdtd/scene/material.hpp"

namespace maxton::io {

/// What is to be fitted, with frequencies in a unit near the band's middle.
struct Target {
  Eigen::ArrayXd frequency;
  /// Real parts, and then imaginary parts.
  Eigen::ArrayXd weight;
  /// Of ε - 1, weighted.
  Eigen::VectorXd value;
  /// Otherwise amounts may be below 0.
  bool passive = true;
};

/// A pole's denominator, s² + damping s + resonance².
struct Line {
  double resonance = 0;
  double damping = 0;

  bool operator==(const Line&) const = default;
};

/// The closest sum of a constant, a conductivity and poles on given lines, each of them passive by
/// itself. A pole is so exactly when its numerator is a + b (damping s + resonance²) with a, b ≥ 0.
class PoleSum {
 public:
  explicit PoleSum(const Target& target);

  /// With one more line.
  [[nodiscard]] PoleSum with(const Line& line) const;
  /// With these lines instead.
  [[nodiscard]] PoleSum moved_to(const std::vector<Line>& lines) const;

  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  /// The weighted sum of squares.
  [[nodiscard]] double misfit() const { return misfit_; }
  [[nodiscard]] double worst_frequency() const;

  /// Gauss-Newton's equations for the logarithms of each line's resonance and damping, with the
  /// amounts following.
  struct Equations {
    Eigen::MatrixXd curvature;
    Eigen::VectorXd downhill;
  };
  [[nodiscard]] Equations linearised() const;

  /// `unit` is in Hz.
  [[nodiscard]] fdtd::Material material(double unit) const;

 private:
  void add_column(const Eigen::VectorXd& column);
  void add_line(const Line& line);
  void solve();
  [[nodiscard]] double amount(Eigen::Index column) const {
    return amounts_[column] * scales_[column];
  }

  const Target* target_;
  std::vector<Line> lines_;
  /// Of length 1 or 0: the constant, the conductivity, and then a and b of each line.
  std::vector<Eigen::VectorXd> columns_;
  std::vector<double> scales_;
  Eigen::MatrixXd gram_;
  Eigen::VectorXd overlap_;
  Eigen::VectorXd amounts_;
  Eigen::VectorXd residual_;
  double misfit_ = 0;
};

}  // namespace maxton::io
