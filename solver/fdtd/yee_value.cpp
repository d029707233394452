#include "solver/fdtd/yee_value.hpp"

namespace maxton::fdtd {

Folded fold(const Grid& grid, YeeValue value) {
  std::complex<double> factor = 1;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    int& index = value.cell[a];
    if (axis.periodic()) {
      if (axis.phase != 0) factor *= std::polar(1.0, axis.phase * floor_div(index, axis.cells));
      index = wrap(index, axis.cells);
      continue;
    }
    const bool staggered = is_staggered(value.component, a);
    const int shift = staggered ? 1 : 0;
    while (index < 0 || index > axis.cells - shift) {
      if (is_odd_about(axis.sides[index < 0 ? 0 : 1], value.component, a)) factor = -factor;
      index = (index < 0 ? 0 : 2 * axis.cells) - shift - index;
    }
    if (!staggered && axis.is_shorted(index)) {
      factor = 0;
      index = axis.live().clamp(index);
    }
  }
  return {value, factor};
}

}  // namespace maxton::fdtd
