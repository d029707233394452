#pragma once

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// Shares the grid among ranks, as a 3D array of boxes with the least surface between them.
class Decomposition {
 public:
  /// Throws SceneError if the grid has too few cells.
  Decomposition(const Grid& grid, int ranks);

  [[nodiscard]] int ranks() const { return parts_[0] * parts_[1] * parts_[2]; }
  [[nodiscard]] const Index3& parts() const { return parts_; }
  [[nodiscard]] IndexBox owned_by(int rank) const;

 private:
  IndexBox live_;
  Index3 parts_{};
};

}  // namespace maxton::fdtd
