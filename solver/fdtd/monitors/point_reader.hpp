#pragma once

#include <span>

#include "solver/fdtd/interpolation.hpp"

namespace maxton::fdtd {

/// Finds E and H at a point, in SI and the user's axes, in a row of the engine's record.
class PointReader {
 public:
  using Sample = std::array<std::complex<double>, kComponents>;

  /// Adds the values that it needs to `columns`.
  PointReader(const Grid& grid, const Grid& stepped, const Geometry& geometry, const Vec3& point,
              double field_unit, Columns& columns);

  /// H is half a step older than E.
  [[nodiscard]] Sample read(std::span<const double> row) const;

 private:
  struct Term {
    int column = 0;
    std::complex<double> weight;
  };

  std::array<std::vector<Term>, kComponents> terms_;
  bool is_complex_;
};

}  // namespace maxton::fdtd
