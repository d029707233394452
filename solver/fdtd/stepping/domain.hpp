#pragma once

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// The two ends of an axis, where the absorber's memory is kept. Its arrays leave out the gap.
struct Slabs {
  Range gap;

  [[nodiscard]] constexpr bool contains(int index) const { return !gap.contains(index); }
  /// An index in the gap lands on a neighbouring slab's.
  [[nodiscard]] constexpr int packed(int index) const {
    return index < gap.begin ? index : greater(index - gap.size(), gap.begin - 1);
  }
};

/// Some cells with a halo on each side that has a neighbour or a period beyond it.
IndexBox reach_of(const Grid& grid, const IndexBox& owned, int depth);

/// The cells that one rank steps, and how they are stored.
struct Domain {
  Domain(const Grid& grid, const IndexBox& owned, int depth, int lag, int alignment);

  IndexBox owned;
  /// With the halos.
  IndexBox reach;
  /// With the nodes on PEC walls, which have no cells of their own.
  IndexBox corners;
  /// With whole vectors along x.
  IndexBox stepped;
  /// With a layer of zeros all round, so that stencils need no bounds checks.
  IndexBox stored;
  /// The cells outside the absorber; endless on a side that has none.
  IndexBox clear;
  std::array<Slabs, 3> slabs;
  /// The period along each axis, or zero.
  Index3 period{};
  /// How many steps may pass between two refills of the halos.
  int depth;
  /// 1 if edges are coupled, since they then wait for curls in the next cell. Else 0.
  int lag;
  /// 2 if the fields are complex, else 1.
  int parts;
  /// Cells whose x is a multiple of this start an aligned run of memory.
  int alignment;

  /// The cells to step when this many steps, this one included, are left before a refill.
  [[nodiscard]] IndexBox needed(int steps) const;
  /// The extent of the absorber's memory for derivatives along an axis.
  [[nodiscard]] IndexBox memory_box(int axis) const;
};

}  // namespace maxton::fdtd
