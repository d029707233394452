#pragma once

#include "solver/core/archive.hpp"
#include "solver/core/results.hpp"

namespace maxton::fdtd {

/// Joins the spectral monitors' tables of runs that each have one frequency. Arrays that depend on
/// frequency have it as their first axis. Other tables are dropped.
class JoinedTables {
 public:
  explicit JoinedTables(std::vector<double> frequencies)
      : frequencies_(std::move(frequencies)), rows_(frequencies_.size()) {}

  /// Those of a run's tables that would be joined.
  static std::vector<Table> named(std::vector<Table> tables);

  void set(std::size_t run, std::vector<Table> tables);
  /// Takes only the names and shapes, which checkpoints leave out.
  void set_shape(std::vector<Table> tables) { shape_ = named(std::move(tables)); }
  void transfer(Archive& archive);
  /// With NaN for the runs that are still to come.
  [[nodiscard]] std::vector<Table> joined() const;

 private:
  std::vector<double> frequencies_;
  std::vector<Table> shape_;
  /// Each run's numbers, one after the other.
  std::vector<std::vector<double>> rows_;
};

}  // namespace maxton::fdtd
