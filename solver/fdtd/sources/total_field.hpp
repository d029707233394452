#pragma once

#include "solver/fdtd/yee_value.hpp"

namespace maxton::fdtd {

/// The part of the grid that holds the incident wave. The rest holds only what is scattered.
struct TotalField {
  /// Stands for the end of a range on a side with no face: a periodic one, a wall, or the far side
  /// of a periodic cell.
  static constexpr int kEndless = 1 << 28;

  /// The values on its faces, at the nodes `begin` and `end`, belong to it.
  IndexBox cells{Range{-kEndless, kEndless}, Range{-kEndless, kEndless},
                 Range{-kEndless, kEndless}};

  /// Side 0 is the low one.
  [[nodiscard]] int face(int axis, int side) const {
    return side == 0 ? cells[axis].begin : cells[axis].end;
  }
  [[nodiscard]] bool has_face(int axis, int side) const {
    return std::abs(face(axis, side)) != kEndless;
  }
  /// Whether it is all that lies past one plane, as in a periodic cell.
  [[nodiscard]] bool is_plane() const {
    int faces = 0;
    for (int a = 0; a < 3; ++a) faces += (has_face(a, 0) ? 1 : 0) + (has_face(a, 1) ? 1 : 0);
    return faces == 1;
  }
  [[nodiscard]] bool holds(const YeeValue& value) const {
    for (int a = 0; a < 3; ++a) {
      const int last = cells[a].end - (is_staggered(value.component, a) ? 1 : 0);
      if (value.cell[a] < cells[a].begin || value.cell[a] > last) return false;
    }
    return true;
  }
};

}  // namespace maxton::fdtd
