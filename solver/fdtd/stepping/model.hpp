#pragma once

#include "solver/fdtd/stepping/drive_table.hpp"
#include "solver/fdtd/stepping/sites.hpp"
#include "solver/fdtd/stepping/sparse_lists.hpp"

namespace maxton::fdtd {

/// The scene as coefficients, in host memory: everything that stays the same from step to step.
template <class Real>
class Model {
 public:
  /// `grid` is the part that is stepped.
  Model(const Scene& scene, const Grid& grid, const Media& media, const Domain& domain,
        std::span<const DriveTerm> terms, const Columns& recorded);

  [[nodiscard]] const Domain& domain() const { return domain_; }
  [[nodiscard]] const SparseLists<Real>& sparse() const { return sparse_; }
  [[nodiscard]] const DriveTable<Real>& drive() const { return drive_; }
  [[nodiscard]] int record_columns() const { return record_columns_; }

  /// `place` maps each table to the address that kernels are to read it at: its own on the CPU,
  /// and a copy's on the GPU.
  template <class Place>
  [[nodiscard]] Lattice<Real> lattice(const Place& place) const {
    Lattice<Real> lattice{{},
                          {},
                          media_.edges.view(place),
                          media_.faces ? media_.faces->view(place) : BrickView<Real>{},
                          sites_.bricks.view(place),
                          place(sites_.marks),
                          domain_.slabs};
    for (int axis = 0; axis < 3; ++axis) {
      lattice.of_e[axis] = derivative(axis, place(of_e_[axis]));
      lattice.of_h[axis] = derivative(axis, place(of_h_[axis]));
    }
    return lattice;
  }
  [[nodiscard]] Lattice<Real> lattice() const {
    return lattice([](const auto& table) { return table.data(); });
  }

 private:
  [[nodiscard]] double gain_of(const YeeValue& value) const;
  [[nodiscard]] Derivative<Real> derivative(int axis, const Real* table) const;

  Domain domain_;
  MediaLayout<Real> media_;
  SparseLists<Real> sparse_;
  DriveTable<Real> drive_;
  SiteLayout sites_;
  std::array<Buffer<Real>, 3> of_e_;
  std::array<Buffer<Real>, 3> of_h_;
  int record_columns_;
};

}  // namespace maxton::fdtd
