#include "solver/fdtd/scene/material.hpp"

#include <algorithm>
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

/// The highest value of a function of frequency and permittivity over a band. Lines are widened to
/// a tenth of the band, so that a sliver of it cannot decide, and no sample can miss one.
double highest_over(const Band& band, const Material& material, const auto& measure) {
  constexpr int kGaps = 32;
  const double least_damping = 2 * std::numbers::pi * (band.high - band.low) / 10;
  double highest = 0;
  for (int i = 0; i <= kGaps; ++i) {
    const double frequency = std::lerp(band.low, band.high, 1.0 * i / kGaps);
    std::complex<double> permittivity = material.permittivity.most();
    for (Pole pole : material.poles) {
      const double distance = std::abs(pole.resonance - 2 * std::numbers::pi * frequency);
      if (pole.resonance > 0) pole.damping = std::max(pole.damping, least_damping - distance / 2);
      permittivity += pole.at(frequency);
    }
    // A single frequency may lie right on an undamped line.
    if (std::isfinite(permittivity.real()))
      highest = std::max(highest, measure(frequency, permittivity));
  }
  return highest;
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
  if (poles.empty()) return std::sqrt(permittivity.most() * permeability.most());
  const double densest =
      highest_over(band, *this, [&](double frequency, std::complex<double> value) {
        const double share = frequency / band.high;
        return value.real() * share * share;
      });
  return std::sqrt(std::max(densest, std::min(permittivity.most(), 1.0)) * permeability.most());
}

double Material::skin_depth(const Band& band) const {
  if (is_perfect_conductor()) return 0;
  if (poles.empty() && conductivity == 0) return HUGE_VAL;
  return 1 / highest_over(band, *this, [&](double frequency, std::complex<double> value) {
           value += conductivity / (kVacuumPermittivity * laplace_variable(frequency));
           const double extinction = std::abs(std::sqrt(value * permeability.most()).imag());
           return 2 * std::numbers::pi * frequency * extinction / kLightSpeed;
         });
}

void turn(Material& material, const Turn& by) {
  by.cycle(material.permittivity);
  by.cycle(material.permeability);
}

}  // namespace maxton::fdtd
