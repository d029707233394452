#include "solver/fdtd/media/branch.hpp"

#include <numbers>
#include <numeric>

#include "solver/core/constants.hpp"

namespace maxton::fdtd {
namespace {

using std::numbers::pi;

Oscillator<double> discretise(const Pole& pole, double step) {
  const double stiffness = std::pow(pole.resonance * step, 2);
  const double damping = pole.damping * step;
  const double strength = pole.strength * step * step;
  return {.give = 1 / (1 + damping / 2 + stiffness / 4),
          .stiffness = stiffness,
          .drag = damping + stiffness / 2,
          .carry = strength,
          .push = strength / 2 + pole.slope * step};
}

}  // namespace

Dispersion::Dispersion(std::span<const Material> materials, double time_step, const Band& band)
    : materials_(materials),
      time_step_(time_step),
      warped_step_(std::tan(pi * band.center() * time_step) / (pi * band.center())) {
  for (const Material& material : materials) {
    first_pole_of_.push_back(static_cast<int>(poles_.size()));
    poles_.insert(poles_.end(), material.poles.begin(), material.poles.end());
  }
  for (const Pole& pole : poles_) oscillators_.push_back(discretise(pole, warped_step_));
}

Branch Dispersion::branch(double weight, std::span<const Share> shares,
                          const Vec3& direction) const {
  Branch branch{weight};
  for (const auto& [number, fraction] : shares) {
    const Material& material = materials_[number];
    branch.permittivity += fraction * std::inner_product(direction.begin(), direction.end(),
                                                         material.permittivity.begin(), 0.0);
    branch.loss += fraction * material.conductivity * warped_step_ / kVacuumPermittivity;
    for (int pole = 0; pole < std::ssize(material.poles); ++pole) {
      branch.poles.push_back({first_pole_of_[number] + pole, fraction});
    }
  }
  return branch;
}

double Dispersion::gain(const Branch& branch) const {
  double permittivity = branch.permittivity + branch.loss / 2;
  for (const auto& [pole, share] : branch.poles) {
    permittivity += share * oscillators_[pole].push * oscillators_[pole].give / 2;
  }
  return 1 / permittivity;
}

std::complex<double> Dispersion::inverse_at(const Branch& branch, double frequency) const {
  const double tangent = std::tan(pi * frequency * time_step_);
  std::complex permittivity(branch.permittivity, branch.loss / (2 * tangent));
  for (const auto& [pole, share] : branch.poles) {
    permittivity += share * poles_[pole].at(tangent / (pi * warped_step_));
  }
  return branch.weight / permittivity;
}

double Dispersion::static_inverse(const Branch& branch) const {
  if (branch.loss > 0) return 0;
  double permittivity = branch.permittivity;
  for (const auto& [number, share] : branch.poles) {
    const Pole& pole = poles_[number];
    if (pole.resonance > 0) {
      permittivity += share * pole.strength / (pole.resonance * pole.resonance);
    } else if (pole.strength == 0 && pole.damping > 0) {
      permittivity += share * pole.slope / pole.damping;
    } else {
      return 0;
    }
  }
  return branch.weight / permittivity;
}

}  // namespace maxton::fdtd
