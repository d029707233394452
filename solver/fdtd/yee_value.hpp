#pragma once

#include <complex>

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// One stored number.
struct YeeValue {
  Index3 cell{};
  int component = 0;

  auto operator<=>(const YeeValue&) const = default;
};

/// A stored value times a factor.
struct Folded {
  YeeValue value;
  std::complex<double> factor;
};

/// Finds the stored value that one beyond a wall mirrors, or one beyond a periodic side repeats.
/// The factor is zero for a value that a wall holds at zero.
Folded fold(const Grid& grid, YeeValue value);

}  // namespace maxton::fdtd
