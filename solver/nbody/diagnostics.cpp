#include "solver/nbody/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <stdexcept>

namespace maxton::nbody {
namespace {

void append(Column& column, const Vec3& vector) {
  column.values.insert(column.values.end(), vector.begin(), vector.end());
}

Column vector_column(std::string name, std::string units, const std::vector<Vec3>& vectors = {}) {
  Column column{std::move(name), std::move(units), 3, {}};
  for (const Vec3& vector : vectors) append(column, vector);
  return column;
}

}  // namespace

void Diagnostics::record(double time, const Totals& totals) { rows_.push_back({time, totals}); }

void Diagnostics::transfer(Archive& archive) {
  constexpr std::size_t kValuesPerRow = sizeof(Row) / sizeof(double);
  std::vector<double> values(rows_.size() * kValuesPerRow);
  std::memcpy(values.data(), rows_.data(), rows_.size() * sizeof(Row));
  archive.value("diagnostics/total_mass", total_mass_);
  archive.list("diagnostics/rows", values);
  if (values.empty() || values.size() % kValuesPerRow != 0) {
    throw std::runtime_error("the checkpoint is damaged: its diagnostics are incomplete");
  }
  rows_.resize(values.size() / kValuesPerRow);
  std::memcpy(static_cast<void*>(rows_.data()), values.data(), rows_.size() * sizeof(Row));
}

bool Diagnostics::is_finite() const {
  const Vec3& spin = rows_.back().totals.angular_momentum;
  return std::isfinite(rows_.back().energy() + spin[0] + spin[1] + spin[2]);
}

double Diagnostics::energy_error() const {
  const double change = std::abs(rows_.back().energy() - rows_.front().energy());
  if (change == 0) return 0;
  const Totals& first = rows_.front().totals;
  const double bulk_kinetic = dot(first.momentum, scaled(first.momentum, 0.5 / total_mass_));
  const double at_start = first.kinetic - bulk_kinetic - first.potential;
  // Leapfrog's error swells during a close passage, with the potential, and then goes again.
  const double now = -rows_.back().totals.potential;
  const double above_rounding = 1e-9 * first.kinetic;
  return change / std::max({at_start, now, above_rounding});
}

Table Diagnostics::table(const UnitSystem& units, const Vec3& origin) const {
  const auto mass_times = [&units](const char* length_power, const char* time_power) {
    return fmt::format("{} {}{}/{}{}", units.mass, units.length, length_power, units.time,
                       time_power);
  };
  Column time{"time", units.time, 1, {}};
  Column energy{"energy", mass_times("^2", "^2"), 1, {}};
  Column momentum = vector_column("momentum", mass_times("", ""));
  Column angular_momentum = vector_column("angular_momentum", mass_times("^2", ""));
  for (const Row& row : rows_) {
    time.values.push_back(row.time);
    energy.values.push_back(row.energy());
    append(momentum, row.totals.momentum);
    append(angular_momentum, plus(row.totals.angular_momentum, cross(origin, row.totals.momentum)));
  }
  return {"diagnostics", {time, energy, momentum, angular_momentum}, "diagnostics"};
}

Table bodies_table(const BodyFrame& frame) {
  const UnitSystem& units = frame.units;
  Column id{"id", "1", 1, std::vector<double>(frame.mass.size())};
  std::iota(id.values.begin(), id.values.end(), 0);
  return {"bodies",
          {std::move(id),
           {"mass", units.mass, 1, frame.mass},
           vector_column("position", units.length, frame.position),
           vector_column("velocity", units.length + "/" + units.time, frame.velocity)},
          "bodies"};
}

}  // namespace maxton::nbody
