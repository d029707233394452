#pragma once

#include "solver/fdtd/geometry/geometry.hpp"
#include "solver/fdtd/monitors/surface.hpp"

namespace maxton::fdtd {

/// A box round a dipole that all its power leaves, with faces as far off as is useful.
class DipoleBox {
 public:
  DipoleBox(const Setting& setting, const Vec3& position);

  /// The cells from the dipole to the nearest face; 0 if there is no room for a box.
  [[nodiscard]] int clearance() const { return clearance_; }
  [[nodiscard]] std::vector<Strip> strips() const { return strips_of(Cover::round(grid_, cells_)); }

 private:
  /// Moves each face out until it meets an object, or only one that conducts or absorbs.
  void grow(bool through_dielectrics);
  [[nodiscard]] bool is_free(const IndexBox& cells, bool through_dielectrics) const;

  const Scene& scene_;
  const Grid& grid_;
  const Geometry& geometry_;
  /// The cells whose values the dipole may drive.
  IndexBox core_;
  IndexBox cells_;
  int clearance_ = 0;
};

}  // namespace maxton::fdtd
