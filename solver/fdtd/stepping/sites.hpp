#pragma once

#include <span>

#include "solver/fdtd/interpolation.hpp"
#include "solver/fdtd/stepping/lattice.hpp"

namespace maxton::fdtd {

/// Marks the values that are driven or recorded. Entry 0 is the brick with none.
struct SiteLayout {
  SiteLayout(const Domain& domain, std::span<const std::pair<YeeValue, int>> driven,
             const Columns& recorded);

  Bricks<Site> bricks;
  /// See Lattice::site_marks.
  std::vector<std::uint16_t> marks;
};

}  // namespace maxton::fdtd
