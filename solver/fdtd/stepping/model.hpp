#pragma once

#include <functional>

#include "solver/fdtd/drive.hpp"
#include "solver/fdtd/stepping/derivatives.hpp"
#include "solver/fdtd/stepping/lattice.hpp"
#include "solver/fdtd/stepping/media.hpp"
#include "solver/fdtd/stepping/sites.hpp"

namespace maxton::fdtd {

/// Gives a signal's values from a step on, counted from the first of those being taken.
using SignalSource = std::function<void(int signal, int first, std::span<double> values)>;

/// The scene as coefficients, in host memory: everything that stays the same from step to step.
template <class Real>
class Model {
 public:
  Model(const Scene& scene, const Grid& grid, const Media& media, const Domain& domain,
        const std::vector<DriveTerm>& terms, const Columns& recorded)
      : domain_(domain),
        media_(lay_out_media<Real>(media, domain.stored)),
        terms_(terms),
        driven_(columns_of(terms)),
        sites_(lay_out_sites(domain, driven_, recorded)),
        drive_columns_(driven_.size()),
        record_columns_(recorded.size()) {
    for (int axis = 0; axis < 3; ++axis) {
      const AxisProfile profile(scene, grid, axis);
      of_e_[axis] = tabulate(axis, [&](int index) { return profile.in_cell(index); });
      of_h_[axis] = tabulate(axis, [&](int index) { return profile.on_node(index); });
    }
  }

  [[nodiscard]] const Domain& domain() const { return domain_; }
  [[nodiscard]] Signals<Real> signals(const Real* drive = nullptr, Real* record = nullptr) const {
    return {drive, record, drive_columns_, record_columns_};
  }

  /// `place` maps each Buffer to the address that kernels are to read it at: its own on the CPU,
  /// and a copy's on the GPU.
  template <class Place>
  Lattice<Real> lattice(const Place& place) const {
    Lattice<Real> lattice{{}, {}, media_.view(place), sites_.view(place), domain_.slabs};
    for (int axis = 0; axis < 3; ++axis) {
      lattice.of_e[axis] = derivative(axis, place(of_e_[axis]));
      lattice.of_h[axis] = derivative(axis, place(of_h_[axis]));
    }
    return lattice;
  }
  [[nodiscard]] Lattice<Real> lattice() const {
    return lattice([](const auto& buffer) { return buffer.data(); });
  }

  [[nodiscard]] std::vector<Real> drive(int steps, const SignalSource& source) const {
    std::vector<Real> rows(static_cast<std::size_t>(steps) * drive_columns_);
    std::map<std::pair<int, int>, std::vector<double>> known;
    const auto view = media_.view();
    for (const DriveTerm& term : terms_) {
      if (!contains(domain_.stored, term.value.cell) && domain_.period == Index3{}) continue;
      Index3 cell = term.value.cell;
      for (int a = 0; a < 3; ++a) {
        if (domain_.period[a] != 0)
          cell[a] =
              domain_.reach[a].begin + wrap(cell[a] - domain_.reach[a].begin, domain_.period[a]);
      }
      if (!contains(domain_.stored, cell)) continue;
      auto& values = known[{term.signal, term.delay}];
      if (values.empty()) {
        values.resize(steps);
        source(term.signal, -term.delay, values);
      }
      const int c = term.value.component;
      const double weight = term.weight.real() * (c < kMagnetic ? view.at(cell)[gain_at(c)] : 1);
      Real* column = rows.data() + driven_.all().at(term.value);
      for (std::int64_t i = 0; i < steps; ++i) column[i * drive_columns_] += weight * values[i];
    }
    return rows;
  }

 private:
  static Columns columns_of(const std::vector<DriveTerm>& terms) {
    Columns columns;
    for (const DriveTerm& term : terms) columns.column_of(term.value);
    return columns;
  }

  /// The tables run on past the stored cells, where a sweep's first and last stages look.
  [[nodiscard]] Range table_range(int axis) const {
    return domain_.stored[axis].grown(kBrickWidth).aligned(kBrickWidth);
  }

  template <class CoefficientsAt>
  Buffer<Real> tabulate(int axis, const CoefficientsAt& coefficients_at) const {
    const Range range = table_range(axis);
    const std::size_t length = range.size();
    Buffer<Real> table(Memory::host, 3 * length);
    for (int i = 0; i < range.size(); ++i) {
      const auto [scale, decay, gain] = coefficients_at(range.begin + i);
      table.data()[i] = static_cast<Real>(scale);
      table.data()[length + i] = static_cast<Real>(decay);
      table.data()[2 * length + i] = static_cast<Real>(gain);
    }
    return table;
  }

  Derivative<Real> derivative(int axis, const Real* table) const {
    const Range range = table_range(axis);
    const std::size_t length = range.size();
    const Real* zero = table - range.begin;
    return {zero, zero + length, zero + 2 * length};
  }

  Domain domain_;
  Bricks<Real> media_;
  std::vector<DriveTerm> terms_;
  Columns driven_;
  Bricks<Site> sites_;
  std::array<Buffer<Real>, 3> of_e_;
  std::array<Buffer<Real>, 3> of_h_;
  int drive_columns_;
  int record_columns_;
};

}  // namespace maxton::fdtd
