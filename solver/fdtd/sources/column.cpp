#include "solver/fdtd/sources/column.hpp"

#include <Eigen/LU>
#include <cmath>
#include <map>

#include "solver/core/constants.hpp"
#include "solver/fdtd/sources/axis_wave.hpp"

// With z along the wave's way, e = (Ex, Ey) on the nodes and h = (Hy, -Hx) in the cells obey
// de/dz = i A h and dh/dz = i B e. The impedance Z, with e on a node = Z h in the cell before it,
// is carried from the far end to the near one, which is stable even in thick metal.

namespace maxton::fdtd {
namespace {

using Complex = std::complex<double>;
using Matrix = Eigen::Matrix2cd;
using Vector = Eigen::Vector2cd;

constexpr Complex kI(0, 1);
constexpr double kRounding = 1e-9;

Complex reciprocal(Complex value) { return std::isinf(value.real()) ? 0 : 1.0 / value; }

/// The root that travels on or decays.
Complex onward_root(Complex square) {
  const Complex root = std::sqrt(square);
  return root.imag() < -kRounding * std::abs(root) ? -root : root;
}

/// cos(kΔ/2) / K, for the wave that travels on or decays.
Complex impedance_factor(Complex square, double width, double vacuum) {
  // At the critical angle, K is zero.
  const double least = 1e-14 * vacuum * vacuum;
  const Complex wavenumber = onward_root(std::abs(square) < least ? least : square);
  const Complex sine = wavenumber * width / 2.0;
  const Complex cosine = std::sqrt(1.0 - sine * sine);
  return (std::abs(cosine + kI * sine) > 1 + kRounding ? -cosine : cosine) / wavenumber;
}

}  // namespace

class LayerColumn::Equations {
 public:
  /// Only the first `count` nodes and cells may be asked about.
  Equations(const LayerColumn& column, double frequency, const std::array<double, 2>& across,
            int count)
      : column_(column),
        vacuum_(vacuum_wavenumber(frequency, column.time_step_)),
        along_(across[0], across[1]),
        turned_(-across[1], across[0]) {
    int kinds = 0;
    for (int m = 0; m < count; ++m) kinds = std::max(kinds, std::ranges::max(column.kinds_[m]) + 1);
    for (int kind = 0; kind < kinds; ++kind) {
      relative_.push_back(column.media_->relative(column.distinct_[kind], frequency));
    }
  }

  /// `turn` counts the axes from the line's own.
  [[nodiscard]] Complex relative(int m, int field, int turn) const {
    return relative_[column_.kinds_[m][field + (column_.place_.normal + turn) % 3]];
  }
  [[nodiscard]] double width(int m) const { return column_.axis_.width(column_.cell(m)); }
  [[nodiscard]] Complex normal_e(int m, const Vector& h) const {
    return -along_.dot(h) * reciprocal(relative(m, kElectric, 0)) / vacuum_;
  }
  [[nodiscard]] Complex normal_h(int m, const Vector& e) const {
    return turned_.dot(e) * reciprocal(relative(m, kMagnetic, 0)) / vacuum_;
  }
  [[nodiscard]] Matrix a(int m) const {
    const Matrix own = Vector(relative(m, kMagnetic, 2), relative(m, kMagnetic, 1)).asDiagonal();
    return vacuum_ * own -
           along_ * along_.transpose() * reciprocal(relative(m, kElectric, 0)) / vacuum_;
  }
  [[nodiscard]] Matrix b(int m) const {
    const Matrix own = Vector(relative(m, kElectric, 1), relative(m, kElectric, 2)).asDiagonal();
    return vacuum_ * own -
           turned_ * turned_.transpose() * reciprocal(relative(m, kMagnetic, 0)) / vacuum_;
  }

  /// Z past a cell for a wave that goes on, or back if `way` is -1, were all cells like it.
  [[nodiscard]] Matrix impedance(int cell, int node, double way) const {
    const Matrix square = a(cell) * b(node);
    const Complex mean = square.trace() / 2.0;
    const Complex split =
        std::sqrt(std::pow((square(0, 0) - square(1, 1)) / 2.0, 2) + square(0, 1) * square(1, 0));
    const auto factor = [&](Complex value) {
      return impedance_factor(value, width(cell), vacuum_);
    };
    Matrix factors = factor(mean + split) * Matrix::Identity();
    if (std::abs(split) > kRounding * vacuum_ * vacuum_) {
      factors += (factor(mean + split) - factor(mean - split)) / (2.0 * split) *
                 (square - (mean + split) * Matrix::Identity());
    }
    return (way * factors + kI * width(cell) / 2.0 * Matrix::Identity()) * a(cell);
  }

 private:
  const LayerColumn& column_;
  double vacuum_;
  Vector along_;
  Vector turned_;
  std::vector<Complex> relative_;
};

LayerColumn::LayerColumn(const Grid& grid, const Media& media, const Band& band, const Place& place)
    : media_(&media),
      axis_(grid.axes[place.normal]),
      time_step_(grid.time_step),
      place_(place),
      last_(place.cells.size()) {
  const int far_side = place.sign > 0 ? 1 : 0;
  if (!place.uniform && node(last_) == far_side * axis_.cells) end_ = axis_.sides[far_side];
  std::map<std::array<double, 4>, int> known;
  for (int m = 0; m <= last_; ++m) {
    std::array<int, kComponents>& kinds = kinds_.emplace_back();
    for (int c = 0; c < kComponents; ++c) {
      YeeValue value{place.through, c};
      if (!place.uniform) {
        value.cell[place.normal] =
            is_staggered(c, place.normal) ? cell(std::min(m, last_ - 1)) : node(m);
      }
      const Complex low = media.relative(value, band.low);
      const Complex high = media.relative(value, 2 * band.high / 3 + band.low / 2);
      const auto [entry, is_new] = known.try_emplace(
          {low.real(), low.imag(), high.real(), high.imag()}, static_cast<int>(distinct_.size()));
      if (is_new) distinct_.push_back(value);
      kinds[c] = entry->second;
      if (c == (place.normal + 1) % 3 && std::isinf(low.real())) {
        last_ = m;
        end_ = Boundary::pec;
      }
    }
  }
}

LayerColumn::Pair LayerColumn::entry_wavenumbers(double frequency,
                                                 const std::array<double, 2>& across) const {
  const Equations equations(*this, frequency, across, 1);
  const Matrix square = equations.a(0) * equations.b(0);
  return {onward_root(square(0, 0)), onward_root(square(1, 1))};
}

LayerColumn::Fields LayerColumn::solve(double frequency, const std::array<double, 2>& across,
                                       const Pair& incoming) const {
  const Equations equations(*this, frequency, across, last_ + 1);
  const auto change_of_h = [&](int m) -> Matrix {
    return kI * axis_.node_width(node(m)) * equations.b(m);
  };
  // Z at each node, and what takes h across it.
  std::vector<Matrix> impedance(last_ + 1, Matrix::Zero());
  std::vector<Matrix> onward(last_ + 1, Matrix::Zero());
  if (end_ == Boundary::pml) impedance[last_] = equations.impedance(last_ - 1, last_, 1);
  if (end_ == Boundary::pmc) impedance[last_] = -change_of_h(last_).inverse();
  const auto behind = [&](int m) -> Matrix {
    return impedance[m + 1] - kI * equations.width(m) * equations.a(m);
  };
  for (int m = last_ - 1; m > 0; --m) {
    const Matrix from_next = behind(m);
    onward[m] = (Matrix::Identity() - change_of_h(m) * from_next).inverse();
    impedance[m] = from_next * onward[m];
  }

  const Matrix forth = equations.impedance(0, 0, 1);
  const Matrix back = equations.impedance(0, 0, -1);
  Vector h = (impedance[1] - back).inverse() *
             ((forth - back) * (forth.inverse() * Vector(incoming[0], incoming[1])));
  Vector e = behind(0) * h;

  Fields fields;
  fields.fill(std::vector<Complex>(place_.cells.size() + 1));
  const auto at = [&](int field, int turn, int index) -> Complex& {
    return fields[field + (place_.normal + turn) % 3][index - place_.cells.begin];
  };
  const double sign = place_.sign;
  for (int m = 0; m <= last_; ++m) {
    at(kElectric, 1, node(m)) = e[0];
    at(kElectric, 2, node(m)) = e[1];
    at(kMagnetic, 0, node(m)) = equations.normal_h(m, e);
    if (m == last_) break;
    at(kMagnetic, 2, cell(m)) = sign * h[0];
    at(kMagnetic, 1, cell(m)) = -sign * h[1];
    at(kElectric, 0, cell(m)) = sign * equations.normal_e(m, h);
    e = impedance[m + 1] * h;
    h = onward[m + 1] * h;
  }
  return fields;
}

double LayerColumn::crossing_time(double frequency) const {
  const Equations equations(*this, frequency, {}, last_ + 1);
  double path = 0;
  for (int m = 0; m < last_; ++m) {
    const Complex index =
        std::sqrt(equations.relative(m, kElectric, 1) * equations.relative(m, kMagnetic, 2));
    // No echo comes back from deep in a conductor.
    path += equations.width(m) * std::max(index.real() - std::abs(index.imag()), 1.0);
  }
  return path / kLightSpeed;
}

}  // namespace maxton::fdtd
