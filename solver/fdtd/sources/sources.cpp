#include "solver/fdtd/sources/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/checks.hpp"
#include "solver/fdtd/interpolation.hpp"
#include "solver/fdtd/sources/pulse.hpp"

namespace maxton::fdtd {
namespace {

bool any_phased(const std::vector<Dipole>& dipoles) {
  return std::ranges::any_of(dipoles, [&](const Dipole& dipole) {
    return std::abs(std::sin(dipole.phase - dipoles.front().phase)) > 1e-9;
  });
}

std::vector<Dipole> dipoles_of(const Scene& scene) {
  std::vector<Dipole> dipoles;
  for (const Source& source : scene.sources) dipoles.push_back(std::get<Dipole>(source));
  return dipoles;
}

/// The drive, in V/m, that a current moment of 1 A·m on an edge makes.
double drive_of_moment(const Grid& grid, const YeeValue& edge) {
  double volume = 1;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    volume *=
        is_staggered(edge.component, a) ? axis.width(edge.cell[a]) : axis.node_width(edge.cell[a]);
  }
  return -grid.time_step / (kVacuumPermittivity * volume);
}

}  // namespace

struct Sources::Timing {
  double time_step;
  Pulse pulse;

  [[nodiscard]] double current(double phase, std::int64_t step) const {
    const auto start = static_cast<double>(step);
    return pulse.current(start * time_step, (start + 1) * time_step, phase);
  }
};

Sources::Sources(const Scene& scene, const Grid& grid, const Media& media)
    : timing_(std::make_shared<Timing>(grid.time_step,
                                       Pulse(scene.band, any_phased(dipoles_of(scene))))),
      most_drive_(8 * static_cast<double>(scene.sources.size())),
      steps_(grid.steps_for(timing_->pulse.duration())) {
  for (const Dipole& dipole : dipoles_of(scene)) {
    const int signal = signals();
    PlacedDipole& placed = dipoles_.emplace_back(dipole);
    const std::string key = fmt::format("sources.{}.position", signal);
    require_in_region(grid, dipole.position, key);
    std::map<YeeValue, std::complex<double>> weights;
    for (const auto& [value, weight] :
         interpolate(grid, media.geometry(), dipole.position, kElectric + dipole.axis)) {
      const auto [edge, factor] = fold(grid, value);
      weights[edge] += weight * std::conj(factor) * drive_of_moment(grid, edge);
    }
    bool radiates = false;
    for (const auto& [edge, weight] : weights) {
      const double change = std::abs(weight) * media.gain(edge);
      if (change == 0) continue;
      radiates = true;
      placed.moments.emplace_back(edge, weight / drive_of_moment(grid, edge) * dipole.amplitude *
                                            std::polar(1.0, dipole.phase));
      terms_.push_back({edge, signal, 0, weight * dipole.amplitude});
      field_unit_ = std::max(field_unit_, change * std::abs(dipole.amplitude));
    }
    if (!radiates) {
      throw SceneError(key,
                       "the dipole cannot radiate: it lies in a perfect conductor, along the "
                       "surface of one, or across a PMC wall; move it by a cell or turn it");
    }
  }
  if (field_unit_ == 0) {
    throw SceneError("sources", "nothing drives the fields; add a source whose amplitude is not 0");
  }
  for (DriveTerm& term : terms_) term.weight /= field_unit_;
}

int Sources::signals() const { return static_cast<int>(dipoles_.size()); }

double Sources::highest_frequency() const { return timing_->pulse.highest_frequency(); }

void Sources::require_spectrum(const std::string& /*key*/) const {}

void Sources::fill(int signal, std::int64_t first_step, std::span<double> values) const {
  for (double& value : values)
    value = timing_->current(dipoles_[signal].stated.phase, first_step++);
}

std::complex<double> Sources::spectrum(double frequency) const {
  std::complex<double> sum;
  for (std::int64_t step = 0; step < steps_; ++step) {
    const double time = (static_cast<double>(step) + 0.5) * timing_->time_step;
    sum += timing_->current(0, step) *
           std::polar(timing_->time_step, 2 * std::numbers::pi * frequency * time);
  }
  return sum;
}

std::vector<Table> Sources::tables(std::int64_t steps_taken) const {
  std::vector<Table> tables;
  for (const auto& [dipole, moments] : dipoles_) {
    Column time{"time", "s", 1, {}};
    Column moment{"current_moment", "A m", 1, {}};
    for (std::int64_t step = 0; step < std::min(steps_, steps_taken); ++step) {
      time.values.push_back((static_cast<double>(step) + 0.5) * timing_->time_step);
      moment.values.push_back(dipole.amplitude * timing_->current(dipole.phase, step));
    }
    tables.push_back({"sources/" + dipole.name, {std::move(time), std::move(moment)}, ""});
  }
  return tables;
}

}  // namespace maxton::fdtd
