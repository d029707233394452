#pragma once

#include <span>

#include "solver/core/archive.hpp"
#include "solver/core/results.hpp"
#include "solver/fdtd/monitors/point_reader.hpp"

namespace maxton::fdtd {

/// Turns recorded Yee values into E and H at each probe's point, at every whole step. Of complex
/// fields it keeps the real part.
class Probes {
 public:
  Probes(const Scene& scene, const Grid& grid, const Grid& stepped, const Geometry& geometry,
         double field_unit);

  /// The values that the engine records. Others may add theirs before it is made.
  [[nodiscard]] const Columns& columns() const { return columns_; }
  [[nodiscard]] Columns& columns() { return columns_; }
  [[nodiscard]] std::size_t size() const { return traces_.size(); }

  /// Takes one step's row of the record. H is known at half steps, so this completes the sample of
  /// the step before.
  void take(std::span<const double> row);
  /// The most that any probe has shown since the last call, as a share of its own peak.
  double take_level();
  [[nodiscard]] std::vector<Table> tables() const;
  void transfer(Archive& archive);

 private:
  struct Trace {
    std::string name;
    PointReader reader;
    std::vector<double> latest = std::vector<double>(kComponents);
    std::vector<double> electric{};
    std::vector<double> magnetic{};
    /// Of E² + (Z₀H)²: over the whole run, and since take_level.
    double peak = 0;
    double recent_peak = 0;
  };

  double time_step_;
  Columns columns_;
  std::vector<Trace> traces_;
  std::int64_t rows_taken_ = 0;
};

}  // namespace maxton::fdtd
