#pragma once

#include "solver/fdtd/sources/total_field.hpp"

namespace maxton::fdtd {

/// The values of one component on a face of the total field, whose curl takes a value from the
/// other side. Each is driven by `weight` times the incident field of that partner.
struct Coupling {
  int component = 0;
  IndexBox cells{};
  int partner = 0;
  /// From a value's cell to its partner's.
  Index3 offset{};
  double weight = 0;

  [[nodiscard]] YeeValue partner_of(const Index3& cell) const {
    return {{cell[0] + offset[0], cell[1] + offset[1], cell[2] + offset[2]}, partner};
  }
};

/// Four for each face: E and H of one polarization, and then of the other. They end with the
/// region.
std::vector<Coupling> couplings_of(const TotalField& total, const Grid& grid);

}  // namespace maxton::fdtd
