#include "solver/fdtd/sources/filters.hpp"

#include <Eigen/QR>
#include <algorithm>
#include <cmath>
#include <numbers>

namespace maxton::fdtd {
namespace {

constexpr int kPointsInBand = 14;
constexpr int kPointsOverall = 26;
constexpr int kMostRows = 2 * (kPointsInBand + kPointsOverall);
constexpr std::array kTapCounts = {4, 6, 8, 12, 16, 24, 32};

using Rows = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, kMostRows>;
using Weights = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, kTapCounts.back()>;

}  // namespace

Filters::Filters(const Excitation& excitation, double spacing, double tolerance)
    : time_step_(excitation.time_step()), tolerance_(tolerance) {
  const Band& band = excitation.band();
  const int points = band.low == band.high ? 1 : kPointsInBand;
  for (int i = 0; i < points; ++i) {
    // Chebyshev's points keep the error between them small.
    const double share = (1 - std::cos(std::numbers::pi * i / (kPointsInBand - 1))) / 2;
    frequencies_.push_back(std::lerp(band.low, band.high, share));
    importance_.push_back(1);
  }
  const double highest = excitation.highest_filtered();
  for (int i = 0; i < kPointsOverall; ++i) {
    const double frequency =
        std::lerp(excitation.lowest_frequency(), highest, (i + 0.5) / kPointsOverall);
    const bool in_band = frequency >= band.low && frequency <= band.high;
    const double importance = in_band ? 1 : excitation.strength(frequency);
    if (importance < tolerance / 10) continue;
    frequencies_.push_back(frequency);
    importance_.push_back(importance);
  }
  constexpr double kWidestSpacing = 1e6;
  const int steps =
      static_cast<int>(std::clamp(spacing / (highest * time_step_), 1.0, kWidestSpacing));
  designs_ = {Design{}, design(1, 1), design(2, 1)};
  for (const int taps : kTapCounts) designs_.push_back(design(taps, steps));
}

Filters::Design Filters::design(int taps, int spacing) const {
  const Eigen::Index rows = 2 * std::ssize(frequencies_);
  Design design;
  Eigen::MatrixXd system(rows + taps, taps);
  for (int tap = 0; tap < taps; ++tap) {
    design.delays.push_back((tap - (taps - 1) / 2) * spacing);
    for (Eigen::Index i = 0; i < rows / 2; ++i) {
      const double angle = 2 * std::numbers::pi * frequencies_[i] * time_step_ * design.delays[tap];
      system(2 * i, tap) = importance_[i] * std::cos(angle);
      system(2 * i + 1, tap) = importance_[i] * std::sin(angle);
    }
  }
  // Large weights that cancel would magnify the signals' rounding.
  system.bottomRows(taps) = tolerance_ * Eigen::MatrixXd::Identity(taps, taps);
  const Eigen::MatrixXd responses = system.topRows(rows);
  const Eigen::MatrixXd solver =
      system.householderQr().solve(Eigen::MatrixXd::Identity(rows + taps, rows).eval()).transpose();
  design.responses.assign(responses.data(), responses.data() + responses.size());
  design.solver.assign(solver.data(), solver.data() + solver.size());
  return design;
}

const std::vector<std::complex<double>>& Filters::advance_by(int steps) {
  std::vector<std::complex<double>>& factors = advances_[steps];
  for (std::size_t i = factors.size(); i < frequencies_.size(); ++i) {
    factors.push_back(
        std::polar(importance_[i], -2 * std::numbers::pi * frequencies_[i] * time_step_ * steps));
  }
  return factors;
}

std::vector<FilterTap> Filters::fit(std::span<const std::complex<double>> response, double delay) {
  // Mirror images must round alike.
  constexpr double kRounding = 1e-6;
  const int whole = static_cast<int>(std::floor(delay / time_step_ + kRounding));
  const std::vector<std::complex<double>>& advance = advance_by(whole);
  Rows wanted(2 * std::ssize(response));
  for (Eigen::Index i = 0; i < std::ssize(response); ++i) {
    const std::complex value = response[i] * advance[i];
    wanted[2 * i] = value.real();
    wanted[2 * i + 1] = value.imag();
  }
  std::vector<FilterTap> taps;
  for (const Design& design : designs_) {
    Weights weights(std::ssize(design.delays));
    Rows rest = wanted;
    for (Eigen::Index tap = 0; tap < weights.size(); ++tap) {
      const auto column = [&](const std::vector<double>& matrix) {
        return Eigen::Map<const Eigen::VectorXd>(&matrix[tap * rest.size()], rest.size());
      };
      weights[tap] = column(design.solver).dot(wanted);
      rest -= weights[tap] * column(design.responses);
    }
    const double error = rest.cwiseAbs().maxCoeff();
    if (error > tolerance_ && &design != &designs_.back()) continue;
    worst_error_ = std::max(worst_error_, error);
    for (Eigen::Index tap = 0; tap < weights.size(); ++tap) {
      taps.push_back({whole + design.delays[tap], weights[tap]});
    }
    break;
  }
  return taps;
}

void remove_advance(Emission& emission) {
  if (emission.terms.empty()) return;
  const int least = std::ranges::min(emission.terms, {}, &DriveTerm::delay).delay;
  for (DriveTerm& term : emission.terms) term.delay -= least;
  for (DriveSignal& signal : emission.signals) signal.begin += least;
}

}  // namespace maxton::fdtd
