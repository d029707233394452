#pragma once

#include <vector>

#include "solver/core/archive.hpp"
#include "solver/core/results.hpp"
#include "solver/nbody/body.hpp"

namespace maxton::nbody {

/// The history of the conserved quantities, and the verdict on it.
class Diagnostics {
 public:
  explicit Diagnostics(double total_mass) : total_mass_(total_mass) {}

  void record(double time, const Totals& totals);

  void transfer(Archive& archive);

  /// `origin` is the point of the scene about which the totals were taken.
  [[nodiscard]] Table table(const UnitSystem& units, const Vec3& origin) const;

  // The rest concern the latest row.

  [[nodiscard]] bool is_finite() const;
  /// The change in energy since time 0, over the energies in play. The total itself would not do
  /// as a scale: it is zero for a parabolic orbit, and huge for a system that moves as a whole.
  [[nodiscard]] double energy_error() const;

 private:
  struct Row {
    double time = 0;
    Totals totals;
    [[nodiscard]] double energy() const { return totals.kinetic + totals.potential; }
  };

  double total_mass_;
  std::vector<Row> rows_;
};

/// The table of a frame's bodies.
Table bodies_table(const BodyFrame& frame);

}  // namespace maxton::nbody
