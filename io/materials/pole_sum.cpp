#include "io/materials/pole_sum.hpp"

#include <numbers>

#include "solver/core/constants.hpp"

namespace maxton::io {
namespace {

using Complex = std::complex<double>;
using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Prefers small terms where the data leave a choice.
constexpr double kRidge = 1e-9;
constexpr Index kPlainColumns = 2;

/// A function of s at the target's frequencies, weighted.
VectorXd column_of(const Target& target, const auto& function) {
  const Index count = target.frequency.size();
  VectorXd column(2 * count);
  for (Index i = 0; i < count; ++i) {
    const Complex value = function(Complex(0, -target.frequency[i]));
    column[i] = value.real() * target.weight[i];
    column[count + i] = value.imag() * target.weight[count + i];
  }
  return column;
}

Complex damped_part(const Line& line, Complex s) {
  return line.damping * s + line.resonance * line.resonance;
}

Complex response(const Line& line, Complex s) {
  const Complex denominator = s * s + damped_part(line, s);
  return std::conj(denominator) / std::norm(denominator);
}

}  // namespace

PoleSum::PoleSum(const Target& target) : target_(&target) {
  add_column(column_of(target, [](Complex) { return 1; }));
  add_column(column_of(target, [](Complex s) { return Complex(0, -1 / s.imag()); }));
  solve();
}

PoleSum PoleSum::with(const Line& line) const {
  PoleSum sum = *this;
  sum.add_line(line);
  sum.solve();
  return sum;
}

PoleSum PoleSum::moved_to(const std::vector<Line>& lines) const {
  PoleSum sum(*target_);
  for (const Line& line : lines) sum.add_line(line);
  sum.amounts_ = amounts_;
  sum.solve();
  return sum;
}

double PoleSum::worst_frequency() const {
  const Index count = target_->frequency.size();
  Index worst = 0;
  (residual_.head(count).cwiseAbs2() + residual_.tail(count).cwiseAbs2()).maxCoeff(&worst);
  return target_->frequency[worst];
}

PoleSum::Equations PoleSum::linearised() const {
  std::vector<VectorXd> slopes;
  Index column = kPlainColumns;
  for (const Line& line : lines_) {
    const double a = amount(column++);
    const double b = amount(column++);
    const auto by_damped_part = [&](Complex s) {
      const Complex inverse = response(line, s);
      return (b - (a + b * damped_part(line, s)) * inverse) * inverse;
    };
    slopes.emplace_back(2 * line.resonance * line.resonance * column_of(*target_, by_damped_part));
    slopes.push_back(
        column_of(*target_, [&](Complex s) { return line.damping * s * by_damped_part(s); }));
  }
  const Index count = std::ssize(slopes);
  const Places used = nonzero_places(amounts_);
  const Eigen::LLT<MatrixXd> gram(MatrixXd(gram_(used, used)));
  Equations equations{MatrixXd(count, count), VectorXd(count)};
  MatrixXd shared(used.size(), count);
  for (Index i = 0; i < count; ++i) {
    for (Index u = 0; u < shared.rows(); ++u) shared(u, i) = columns_[used[u]].dot(slopes[i]);
    // The amounts would make up for this much of the change.
    const VectorXd offset = gram.solve(VectorXd(shared.col(i)));
    for (Index j = 0; j <= i; ++j) {
      equations.curvature(i, j) = slopes[i].dot(slopes[j]) - offset.dot(shared.col(j));
      equations.curvature(j, i) = equations.curvature(i, j);
    }
    equations.downhill[i] = slopes[i].dot(residual_);
  }
  return equations;
}

fdtd::Material PoleSum::material(double unit) const {
  const double rate = 2 * std::numbers::pi * unit;
  fdtd::Material material{.permittivity = 1 + amount(0),
                          .conductivity = amount(1) * rate * kVacuumPermittivity};
  Index column = kPlainColumns;
  for (const auto& [resonance, damping] : lines_) {
    const double a = amount(column++);
    const double b = amount(column++);
    if (a == 0 && b == 0) continue;
    material.poles.push_back({.strength = (a + b * resonance * resonance) * rate * rate,
                              .slope = b * damping * rate,
                              .damping = damping * rate,
                              .resonance = resonance * rate});
  }
  return material;
}

void PoleSum::add_column(const VectorXd& column) {
  const double norm = column.norm();
  scales_.push_back(norm > 0 ? 1 / norm : 0);
  const Index last = std::ssize(columns_);
  const VectorXd& added = columns_.emplace_back(column * scales_.back());
  gram_.conservativeResize(last + 1, last + 1);
  for (Index i = 0; i < last; ++i) gram_(i, last) = gram_(last, i) = columns_[i].dot(added);
  gram_(last, last) = 1 + kRidge;
  overlap_.conservativeResize(last + 1);
  overlap_[last] = added.dot(target_->value);
  amounts_.conservativeResize(last + 1);
  amounts_[last] = 0;
}

void PoleSum::add_line(const Line& line) {
  lines_.push_back(line);
  add_column(column_of(*target_, [&](Complex s) { return response(line, s); }));
  // Without damping the two are the same.
  add_column(column_of(*target_, [&](Complex s) {
    return line.damping != 0 ? damped_part(line, s) * response(line, s) : 0;
  }));
}

void PoleSum::solve() {
  amounts_ = target_->passive ? solve_nonnegative(gram_, overlap_, amounts_)
                              : VectorXd(gram_.llt().solve(overlap_));
  residual_ = target_->value;
  for (const Index i : nonzero_places(amounts_)) residual_ -= amounts_[i] * columns_[i];
  misfit_ = residual_.squaredNorm() + kRidge * amounts_.squaredNorm();
}

}  // namespace maxton::io
