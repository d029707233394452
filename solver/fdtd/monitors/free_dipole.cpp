#include "solver/fdtd/monitors/free_dipole.hpp"

#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/fdtd/monitors/resampler.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kPi = std::numbers::pi;

struct Direction {
  Vec3 unit;
  double weight = 0;
};

/// A rule for sums over all directions in one, two or three dimensions.
std::vector<Direction> directions_in(std::size_t dimensions) {
  constexpr int kRings = 12;
  constexpr int kPerRing = 24;
  if (dimensions == 1) return {{{1}, 1}, {{-1}, 1}};
  std::vector<Direction> directions;
  for (int ring = 0; ring < (dimensions == 2 ? 1 : kRings); ++ring) {
    const double theta = dimensions == 2 ? kPi / 2 : kPi * (ring + 0.5) / kRings;
    double weight = 1;
    if (dimensions == 3) {
      // Fejér's first rule.
      for (int n = 1; n <= kRings / 2; ++n) weight -= 2 * std::cos(2 * n * theta) / (4 * n * n - 1);
      weight *= 2.0 / kRings;
    }
    for (int i = 0; i < kPerRing; ++i) {
      const double phi = 2 * kPi * i / kPerRing;
      directions.push_back(
          {{std::sin(theta) * std::cos(phi), std::sin(theta) * std::sin(phi), std::cos(theta)},
           weight * 2 * kPi / kPerRing});
    }
  }
  return directions;
}

}  // namespace

FreeDipole::FreeDipole(const Grid& grid, const Dipole& dipole)
    : dipole_(dipole), time_step_(grid.time_step) {
  const int component = (dipole.magnetic ? kMagnetic : kElectric) + dipole.axis;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    if (axis.single()) {
      bloch_[a] = axis.wavenumber();
      periods_ *= axis.high() - axis.low;
      continue;
    }
    const Between shared(axis, dipole.position[a], is_staggered(component, a));
    const double index = axis.index_at(dipole.position[a]);
    spreads_.push_back(
        {a, axis.position(index + 0.5) - axis.position(index - 0.5), shared.weights[1].real()});
  }
}

double FreeDipole::strength_of_wave(double wavenumber, const Vec3& direction,
                                    double whole_squared) const {
  double strength = 1;
  double along = bloch_[dipole_.axis];
  for (std::size_t i = 0; i < spreads_.size(); ++i) {
    const auto [axis, width, upper] = spreads_[i];
    const double sine = wavenumber * direction[i] * width / 2;
    // What the two weights make of the wave, over the slope of the grid's dispersion.
    strength *= (1 - 4 * upper * (1 - upper) * sine * sine) / std::sqrt(1 - sine * sine);
    if (axis == dipole_.axis) along = wavenumber * direction[i];
  }
  return strength * (1 - along * along / whole_squared);
}

double FreeDipole::power(double frequency, double permittivity, double permeability) const {
  const double omega = 2 / time_step_ * std::sin(kPi * frequency * time_step_);
  const double whole_squared = permittivity * permeability * std::pow(omega / kLightSpeed, 2);
  const double wavenumber =
      std::sqrt(whole_squared - std::pow(std::hypot(bloch_[0], bloch_[1], bloch_[2]), 2));
  double sum = 0;
  for (const auto& [unit, weight] : directions_in(spreads_.size())) {
    sum += weight * strength_of_wave(wavenumber, unit, whole_squared);
  }
  const double medium = dipole_.magnetic ? permittivity * kVacuumPermittivity
                                         : permeability * kVacuumImpedance / kLightSpeed;
  const auto dimensions = static_cast<double>(spreads_.size());
  return kPi / 4 * omega * medium * std::pow(dipole_.amplitude, 2) * sum *
         std::pow(wavenumber, dimensions - 2) / (std::pow(2 * kPi, dimensions) * periods_);
}

double FreeDipole::working_share(double frequency, double index) const {
  double share = 1 / (2 * kPi);
  for (const Spread& spread : spreads_) {
    share *= 2 * kPi * frequency * index / kLightSpeed * spread.width;
  }
  return share;
}

}  // namespace maxton::fdtd
