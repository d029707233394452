#pragma once

#include <vector>

#include "solver/core/results.hpp"
#include "solver/nbody/body.hpp"

namespace maxton::nbody {

/// The history of the conserved quantities, and the verdict on it.
class Diagnostics {
 public:
  /// Totals will be given about `origin`, a point in the scene's frame.
  Diagnostics(double total_mass, const Vec3& origin) : total_mass_(total_mass), origin_(origin) {}

  void record(double time, const Totals& totals);

  // The rest concern the latest row.

  [[nodiscard]] bool is_finite() const;
  /// The change in energy since time 0, over the energies in play. The total itself would not do
  /// as a scale: it is zero for a parabolic orbit, and huge for a system that moves as a whole.
  [[nodiscard]] double energy_error() const;

  [[nodiscard]] Table table(const UnitSystem& units) const;

 private:
  struct Row {
    double time;
    Totals totals;
    [[nodiscard]] double energy() const { return totals.kinetic + totals.potential; }
  };

  double total_mass_;
  Vec3 origin_;
  std::vector<Row> rows_;
};

/// The table of a frame's bodies.
Table bodies_table(const BodyFrame& frame);

}  // namespace maxton::nbody
