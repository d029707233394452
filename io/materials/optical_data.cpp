#include "io/materials/optical_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "solver/core/constants.hpp"

namespace maxton::io {

Wavelengths Wavelengths::of(const fdtd::Band& band) {
  return {kLightSpeed / band.high, kLightSpeed / band.low};
}

fdtd::Band Wavelengths::band() const { return {kLightSpeed / longest, kLightSpeed / shortest}; }

bool Wavelengths::cover(const Wavelengths& other) const {
  // Enough for an end that was copied from text().
  constexpr double kRounding = 1 + 1e-5;
  return shortest <= other.shortest * kRounding && other.longest <= longest * kRounding;
}

std::string Wavelengths::text() const {
  const auto [unit, symbol] = longest < 3e-6   ? std::pair(1e-9, "nm")
                              : longest < 3e-3 ? std::pair(1e-6, "µm")
                                               : std::pair(1.0, "m");
  if (shortest == longest) return fmt::format("{:.6g} {}", longest / unit, symbol);
  return fmt::format("{:.6g} to {:.6g} {}", shortest / unit, longest / unit, symbol);
}

Curve curve_through(Samples samples, double unit) {
  std::ranges::sort(samples);
  Samples nodes;
  int repeats = 0;
  for (const auto& [wavelength, value] : samples) {
    if (nodes.empty() || nodes.back().first != wavelength * unit) {
      nodes.emplace_back(wavelength * unit, 0);
      repeats = 0;
    }
    nodes.back().second += (value - nodes.back().second) / ++repeats;
  }
  const Wavelengths range{nodes.front().first, nodes.back().first};
  return {range, [nodes = std::move(nodes)](double wavelength) {
            const auto above =
                std::ranges::lower_bound(nodes, wavelength, {}, &Samples::value_type::first);
            if (above == nodes.begin()) return above->second;
            const auto below = above - 1;
            if (above == nodes.end()) return below->second;
            return std::lerp(below->second, above->second,
                             (wavelength - below->first) / (above->first - below->first));
          }};
}

Wavelengths OpticalData::range() const {
  if (!k) return n.range;
  return {std::max(n.range.shortest, k->range.shortest),
          std::min(n.range.longest, k->range.longest)};
}

std::complex<double> OpticalData::permittivity_at(double frequency) const {
  const double wavelength = kLightSpeed / frequency;
  const std::complex index(n.at(wavelength), k ? k->at(wavelength) : 0);
  return index * index;
}

}  // namespace maxton::io
