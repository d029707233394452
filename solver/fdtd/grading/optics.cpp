#include "solver/fdtd/grading/optics.hpp"

#include <numbers>

#include "solver/core/constants.hpp"

namespace maxton::fdtd {
namespace {

constexpr int kSamples = 64;
/// Waves count as travelling while the index's imaginary part is under this share of the real one.
constexpr double kMostExtinction = 0.25;
/// In decay lengths. An echo from deeper in is under 0.1 %.
constexpr double kReach = 3.5;
/// A permittivity this large, and mostly imaginary, keeps the field out as a metal does.
constexpr double kLeastConductingPermittivity = 30;

}  // namespace

Optics optics_of(const Material& material, const Band& band) {
  if (material.is_perfect_conductor()) return {.metallic = true};
  const auto densest = static_cast<int>(std::ranges::max_element(material.permittivity) -
                                        material.permittivity.begin());
  const bool constant = material.poles.empty() && material.conductivity == 0;
  Optics optics;
  for (int i = 0; i <= (constant ? 0 : kSamples); ++i) {
    const double frequency = std::lerp(band.high, band.low, 1.0 * i / kSamples);
    const std::complex permittivity = material.permittivity_at(frequency, densest);
    const std::complex square = permittivity * material.permeability.most();
    const std::complex index = std::sqrt(square);
    const double extinction = std::abs(index.imag());
    const double in_vacuum = kLightSpeed / frequency;
    if (extinction <= kMostExtinction * index.real()) {
      optics.wavelength = std::min(optics.wavelength, in_vacuum / std::sqrt(square.real()));
      continue;
    }
    optics.skin_wavelength = std::min(optics.skin_wavelength, in_vacuum / std::abs(index));
    optics.reach = std::max(optics.reach, kReach * in_vacuum / (2 * std::numbers::pi * extinction));
    optics.metallic = optics.metallic || permittivity.real() < 0 ||
                      permittivity.imag() > 2 * permittivity.real() + kLeastConductingPermittivity;
  }
  return optics;
}

const Optics& OpticsCache::operator()(const Material& material) {
  if (last_ == nullptr || *last_ != material) optics_ = optics_of(material, band_);
  last_ = &material;
  return optics_;
}

}  // namespace maxton::fdtd
