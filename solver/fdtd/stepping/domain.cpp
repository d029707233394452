#include "solver/fdtd/stepping/domain.hpp"

#include <limits>

namespace maxton::fdtd {

IndexBox reach_of(const Grid& grid, const IndexBox& owned, int depth) {
  IndexBox reach = grown(owned, depth);
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    if (!axis.periodic() || axis.flat()) reach[a] = reach[a] & axis.live();
  }
  return reach;
}

Domain::Domain(const Grid& grid, const IndexBox& owned, int depth, int lag, int alignment)
    : owned(owned),
      reach(reach_of(grid, owned, depth + lag)),
      corners(reach),
      depth(depth),
      lag(lag),
      parts(grid.is_complex() ? 2 : 1),
      alignment(alignment) {
  constexpr int kEndless = std::numeric_limits<int>::max() / 4;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    const int multiple = a == 0 ? alignment : 1;
    period[a] = axis.periodic() ? axis.cells : 0;
    if (reach[a].end == axis.cells && axis.is_shorted(axis.cells)) ++corners[a].end;
    stepped[a] = reach[a].aligned(multiple);
    clear[a] = {axis.sides[0] == Boundary::pml ? axis.region.begin : -kEndless,
                axis.sides[1] == Boundary::pml ? axis.region.end : kEndless};
    Range& gap = slabs[a].gap;
    gap.begin = std::clamp(round_up(clear[a].begin, multiple), stepped[a].begin, stepped[a].end);
    gap.end = std::clamp(round_down(clear[a].end, multiple), gap.begin, stepped[a].end);
  }
  stored = grown(stepped, 1);
  // The zeros before one row also serve as those after the row before it.
  stored[0] = {stepped[0].begin - alignment, stepped[0].end};
}

IndexBox Domain::needed(int steps) const {
  IndexBox cells = grown(owned, steps);
  for (Range& range : cells) range.end += lag - 1;
  return intersection(cells, reach);
}

IndexBox Domain::memory_box(int axis) const {
  IndexBox box = stored;
  box[axis] = {stepped[axis].begin, stepped[axis].end - slabs[axis].gap.size()};
  return box;
}

}  // namespace maxton::fdtd
