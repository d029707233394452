#include "solver/fdtd/sources/surface.hpp"

#include "solver/core/constants.hpp"

namespace maxton::fdtd {
namespace {

/// The live values of a component along an axis that the total field and the region hold.
Range values_along(const Axis& axis, const Range& total, bool staggered) {
  Range range = total & axis.region;
  if (staggered || axis.periodic()) return range;
  return {range.begin + (axis.is_shorted(range.begin) ? 1 : 0),
          range.end + (axis.is_shorted(range.end) ? 0 : 1)};
}

void add_face(const TotalField& total, const Grid& grid, int a, int side,
              std::vector<Coupling>& couplings) {
  const int node = total.face(a, side);
  const int outside = side == 0 ? node - 1 : node;
  for (const int turn : {1, 2}) {
    const int electric = (a + turn) % 3;
    const int magnetic = kMagnetic + (a + 3 - turn) % 3;
    const double step = ((side == 0) == (turn == 1) ? 1 : -1) * kLightSpeed * grid.time_step;
    IndexBox cells;
    for (int b = 0; b < 3; ++b)
      cells[b] = values_along(grid.axes[b], total.cells[b], b == electric);
    Index3 offset{};
    cells[a] = {node, node + 1};
    offset[a] = outside - node;
    couplings.push_back({electric, cells, magnetic, offset, step / grid.axes[a].node_width(node)});
    cells[a] = {outside, outside + 1};
    offset[a] = node - outside;
    couplings.push_back({magnetic, cells, electric, offset, step / grid.axes[a].width(outside)});
  }
}

}  // namespace

std::vector<Coupling> couplings_of(const TotalField& total, const Grid& grid) {
  std::vector<Coupling> couplings;
  for (int a = 0; a < 3; ++a) {
    for (const int side : {0, 1}) {
      if (total.has_face(a, side)) add_face(total, grid, a, side, couplings);
    }
  }
  return couplings;
}

}  // namespace maxton::fdtd
