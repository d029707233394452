#include "solver/fdtd/scene/material.hpp"

#include <numbers>

#include "solver/core/constants.hpp"

namespace maxton::fdtd {
namespace {

std::complex<double> laplace_variable(double frequency) {
  return {0, -2 * std::numbers::pi * frequency};
}

std::complex<double> susceptibility(const std::vector<Pole>& poles, double frequency) {
  std::complex<double> sum;
  for (const Pole& pole : poles) sum += pole.at(frequency);
  return sum;
}

}  // namespace

std::complex<double> Pole::at(double frequency) const {
  const std::complex s = laplace_variable(frequency);
  return (strength + slope * s) / (s * (s + damping) + resonance * resonance);
}

bool Material::is_lossy() const {
  return (conductivity > 0 && !is_perfect_conductor()) ||
         std::ranges::any_of(poles, [](const Pole& pole) { return pole.damping > 0; });
}

std::complex<double> Material::permittivity_at(double frequency, int axis) const {
  return permittivity[axis] + susceptibility(poles, frequency) +
         conductivity / (kVacuumPermittivity * laplace_variable(frequency));
}

double Material::index(const Band& band) const {
  constexpr int kSamples = 64;
  double highest = 0;
  for (int i = 0; i <= (poles.empty() ? 0 : kSamples); ++i) {
    const double frequency = std::lerp(band.low, band.high, 1.0 * i / kSamples);
    const std::complex value = permittivity.most() + susceptibility(poles, frequency);
    highest = std::max(highest, std::sqrt(value * permeability.most()).real());
  }
  return highest;
}

void turn(Material& material, const Turn& by) {
  by.cycle(material.permittivity);
  by.cycle(material.permeability);
}

}  // namespace maxton::fdtd
