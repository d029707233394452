#pragma once

#include <span>

#include "solver/core/results.hpp"
#include "solver/fdtd/geometry/geometry.hpp"
#include "solver/fdtd/interpolation.hpp"
#include "solver/fdtd/pulse.hpp"

namespace maxton::fdtd {

/// Turns the dipoles into what each step adds to the fields.
class Sources {
 public:
  /// Throws SceneError for a dipole that cannot radiate.
  Sources(const Scene& scene, const Grid& grid, const Geometry& geometry);

  [[nodiscard]] const Columns& columns() const { return columns_; }
  /// The V/m that a stored E of 1 stands for. It keeps the fields near 1 at any scale, and so
  /// within the range of a float.
  [[nodiscard]] double field_unit() const { return field_unit_; }
  /// The number of steps for which they are on.
  [[nodiscard]] std::int64_t steps() const { return steps_; }

  /// One row of the drive: what is added to E as it goes from `step` to `step + 1`.
  void fill(std::int64_t step, std::span<double> row) const;
  /// Each dipole's current moment, over the steps taken.
  [[nodiscard]] std::vector<Table> tables(std::int64_t steps_taken) const;

 private:
  struct Driver {
    Dipole dipole;
    std::vector<Tap> taps;
  };

  [[nodiscard]] double current_moment(const Dipole& dipole, std::int64_t step) const;

  double time_step_;
  Pulse pulse_;
  std::int64_t steps_;
  double field_unit_ = 0;
  Columns columns_;
  std::vector<Driver> drivers_;
};

}  // namespace maxton::fdtd
