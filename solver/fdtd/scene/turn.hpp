#pragma once

#include <algorithm>

#include "solver/core/index_box.hpp"

namespace maxton::fdtd {

/// Renames the axes in a cycle, so that `row_axis` becomes x: see orientation.hpp.
struct Turn {
  int row_axis = 0;

  template <class Three>
  void cycle(Three& three) const {
    std::ranges::rotate(three, three.begin() + row_axis);
  }
  void rename(int& axis) const { axis = wrap(axis - row_axis, 3); }
};

}  // namespace maxton::fdtd
