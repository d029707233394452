#include "solver/fdtd/monitors/pencil.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/LU>
#include <algorithm>

namespace maxton::fdtd {
namespace {

using Complex = std::complex<double>;
using Eigen::Index;
using Matrix = Eigen::MatrixXcd;
using Lags = std::vector<Index>;

constexpr Index kMostRows = 128;
constexpr Index kMostColumns = 192;
constexpr Index kLeastSamples = 12;
/// Of the largest singular value: what a Gram matrix in doubles still resolves.
constexpr double kLeastSingularValue = 2e-7;
constexpr double kMostRounding = 1e-5;
constexpr Index kShiftRatio = 8;

/// Dense at first, for what dies quickly, and then ever sparser, to part close frequencies.
Lags lags_within(Index span, Index most) {
  Lags lags(std::min(span, most));
  const Index count = std::ssize(lags);
  for (Index i = 0; i < count; ++i) {
    const double share = std::pow(static_cast<double>(i) / static_cast<double>(count), 4);
    lags[i] = i + static_cast<Index>(share * static_cast<double>(span - count));
  }
  return lags;
}

/// Hankel matrices with rows and columns left out, and the signals side by side.
class Hankel {
 public:
  Hankel(std::span<const Signal> signals, Index first)
      : signals_(signals),
        first_(first),
        rows_(lags_within(length() * 2 / 5, kMostRows)),
        columns_(lags_within(length() / 2, kMostColumns)) {}

  [[nodiscard]] Index longest_shift() const {
    return length() - 1 - rows_.back() - columns_.back();
  }

  [[nodiscard]] Matrix shifted(Index shift) const {
    Matrix matrix(rows_.size(), columns_.size() * signals_.size());
    Complex* entry = matrix.data();
    for (const Signal& signal : signals_) {
      for (const Index column : columns_) {
        for (const Index row : rows_) *entry++ = signal[first_ + shift + row + column];
      }
    }
    return matrix;
  }

  /// From the column and the row whose product is the term's part of the matrix.
  [[nodiscard]] Signal amplitudes(Complex rate, const Complex* column, const Complex* row) const {
    const Complex common =
        size_of(rate, rows_, column) * std::exp(-rate * static_cast<double>(first_));
    Signal amplitudes;
    for (std::size_t i = 0; i < signals_.size(); ++i) {
      amplitudes.push_back(common * size_of(rate, columns_, row + i * columns_.size()));
    }
    return amplitudes;
  }

 private:
  [[nodiscard]] Index length() const { return std::ssize(signals_.front()) - first_; }

  static Complex size_of(Complex rate, const Lags& lags, const Complex* values) {
    Complex overlap;
    double norm = 0;
    for (const Index lag : lags) {
      const Complex shape = std::exp(rate * static_cast<double>(lag));
      overlap += std::conj(shape) * *values++;
      norm += std::norm(shape);
    }
    return overlap / norm;
  }

  std::span<const Signal> signals_;
  Index first_;
  Lags rows_;
  Lags columns_;
};

/// Sharpens the rates over ever longer shifts, each of which tells the next its whole turns.
/// left × matrix × right is diagonal, and holds what the shift has done to each term.
void sharpen(std::vector<Exponential>& terms, const Hankel& hankel, const Matrix& left,
             const Matrix& right) {
  for (Index last = 1; last < hankel.longest_shift();) {
    const Index shift = std::min(last * kShiftRatio, hankel.longest_shift());
    const Matrix moved = hankel.shifted(shift) * right;
    const auto steps = static_cast<double>(shift);
    for (Index m = 0; m < std::ssize(terms); ++m) {
      Exponential& term = terms[m];
      const Complex expected = std::exp(term.rate * steps);
      if (std::abs(std::log(std::abs(expected))) > 2) continue;
      term.error *= static_cast<double>(last) / steps *
                    std::exp(-term.rate.real() * (steps - static_cast<double>(last)));
      term.rate +=
          std::log(left.row(m).transpose().cwiseProduct(moved.col(m)).sum() / expected) / steps;
    }
    last = shift;
  }
}

}  // namespace

Pencil solve_pencil(std::span<const Signal> signals, int first) {
  if (std::ssize(signals.front()) - first < kLeastSamples) return {};
  const Hankel hankel(signals, first);
  const Matrix unshifted = hankel.shifted(0);
  const Matrix adjoint = unshifted.adjoint();
  const Eigen::SelfAdjointEigenSolver<Matrix> gram(unshifted * adjoint);
  const Eigen::ArrayXd singular = gram.eigenvalues().array().abs().sqrt();
  const double largest = singular.maxCoeff();
  const double noise = singular[singular.size() / 8];
  const Index rank = (singular > std::max(4 * noise, kLeastSingularValue * largest)).count();
  Pencil pencil{.crowded = noise > kMostRounding * largest && unshifted.rows() == kMostRows};
  if (rank == 0) return pencil;

  const Matrix basis = gram.eigenvectors().rightCols(rank);
  const Matrix onto_basis = basis.adjoint();
  const Matrix content = adjoint * basis;
  Matrix inverse = content;
  for (Index m = 0; m < rank; ++m) inverse.col(m) /= content.col(m).squaredNorm();
  const Matrix moved = hankel.shifted(1) * inverse;
  const Eigen::ComplexEigenSolver<Matrix> step(onto_basis * moved);
  if (step.info() != Eigen::Success) return pencil;

  const Matrix left = step.eigenvectors().partialPivLu().solve(onto_basis);
  const Matrix right = inverse * step.eigenvectors();
  const double entry_noise = noise / std::sqrt(unshifted.cols());
  for (Index m = 0; m < rank; ++m) {
    const Complex factor = step.eigenvalues()[m];
    pencil.terms.push_back(
        {.rate = std::log(factor),
         .error = entry_noise * left.row(m).norm() * right.col(m).norm() / std::abs(factor)});
  }
  sharpen(pencil.terms, hankel, left, right);

  const Matrix columns = basis * step.eigenvectors();
  const Matrix rows = Matrix(left * unshifted).transpose();
  for (Index m = 0; m < rank; ++m) {
    Exponential& term = pencil.terms[m];
    term.amplitudes = hankel.amplitudes(term.rate, columns.col(m).data(), rows.col(m).data());
  }
  return pencil;
}

}  // namespace maxton::fdtd
