#include "solver/fdtd/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/stepping/media.hpp"

namespace maxton::fdtd {
namespace {

bool any_phased(const std::vector<Dipole>& dipoles) {
  return std::ranges::any_of(dipoles, [&](const Dipole& dipole) {
    return std::abs(std::sin(dipole.phase - dipoles.front().phase)) > 1e-9;
  });
}

/// The change in an edge's E, in V/m, that a current moment of 1 A·m makes in one step.
double response(const Grid& grid, const Geometry& geometry, const YeeValue& edge) {
  double volume = 1;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    volume *= is_staggered(edge.component, a) ? axis.spacing : axis.node_width(edge.cell[a]);
  }
  const Medium medium = geometry.edge_medium(
      geometry.narrowed(geometry.everything(), box_at(edge.cell)), edge.cell, edge.component);
  return -coefficients_of(medium, grid.time_step).gain * grid.time_step /
         (kVacuumPermittivity * volume);
}

}  // namespace

Sources::Sources(const Scene& scene, const Grid& grid, const Geometry& geometry)
    : time_step_(grid.time_step),
      pulse_(scene.band, any_phased(scene.sources)),
      steps_(grid.steps_for(pulse_.duration())) {
  for (const Dipole& dipole : scene.sources) {
    Driver driver{dipole, {}};
    for (const auto& [edge, weight] :
         interpolate(grid, geometry, dipole.position, kElectric + dipole.axis)) {
      const double change = weight * response(grid, geometry, edge);
      if (change == 0) continue;
      driver.taps.push_back({columns_.column_of(edge), change});
      field_unit_ = std::max(field_unit_, std::abs(change * dipole.amplitude));
    }
    if (driver.taps.empty()) {
      throw SceneError(fmt::format("sources.{}.position", drivers_.size()),
                       "the dipole cannot radiate: it lies in a perfect conductor, along the "
                       "surface of one, or across a PMC wall; move it by a cell or turn it");
    }
    drivers_.push_back(std::move(driver));
  }
  if (field_unit_ == 0) {
    throw SceneError("sources", "nothing drives the fields; add a source whose amplitude is not 0");
  }
}

double Sources::current_moment(const Dipole& dipole, std::int64_t step) const {
  const auto start = static_cast<double>(step);
  return dipole.amplitude *
         pulse_.current(start * time_step_, (start + 1) * time_step_, dipole.phase);
}

void Sources::fill(std::int64_t step, std::span<double> row) const {
  std::ranges::fill(row, 0);
  if (step >= steps_) return;
  for (const auto& [dipole, taps] : drivers_) {
    const double moment = current_moment(dipole, step) / field_unit_;
    for (const Tap& tap : taps) row[tap.column] += tap.weight * moment;
  }
}

std::vector<Table> Sources::tables(std::int64_t steps_taken) const {
  std::vector<Table> tables;
  for (const Driver& driver : drivers_) {
    Column time{"time", "s", 1, {}};
    Column moment{"current_moment", "A m", 1, {}};
    for (std::int64_t step = 0; step < std::min(steps_, steps_taken); ++step) {
      time.values.push_back((static_cast<double>(step) + 0.5) * time_step_);
      moment.values.push_back(current_moment(driver.dipole, step));
    }
    tables.push_back({"sources/" + driver.dipole.name, {std::move(time), std::move(moment)}, ""});
  }
  return tables;
}

}  // namespace maxton::fdtd
