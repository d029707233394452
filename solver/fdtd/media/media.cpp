#include "solver/fdtd/media/media.hpp"

#include <limits>
#include <numbers>

#include "solver/core/constants.hpp"

namespace maxton::fdtd {
namespace {

struct Medium {
  double permittivity = 1;
  double conductivity = 0;
};

MediumCoefficients coefficients_of(const Medium& medium, double time_step) {
  if (medium.conductivity == 0) return {1, 1 / medium.permittivity};
  // Nothing ever reaches the field in a perfect conductor, so it need not count as lossy.
  if (std::isinf(medium.conductivity)) return {1, 0};
  // The exact decay over one step stays well behaved at any conductivity.
  const double decay =
      medium.conductivity * time_step / (kVacuumPermittivity * medium.permittivity);
  return {std::exp(-decay), -std::expm1(-decay) / (decay * medium.permittivity)};
}

}  // namespace

Media::Media(const Scene& scene, const Grid& grid, const Geometry& geometry)
    : geometry_(geometry), grid_(grid), center_frequency_(scene.band.center()) {}

MediumCoefficients Media::uniform(int material, int axis) const {
  const Material& stated = geometry_.materials()[material];
  return coefficients_of({stated.permittivity[axis], stated.conductivity}, grid_.time_step);
}

MediumCoefficients Media::on_edge(const Geometry::Stack& stack, const Index3& cell,
                                  int axis) const {
  if (const auto metal = geometry_.metal_on_edge(stack, cell, axis)) return uniform(*metal, axis);
  Vec3 from;
  Vec3 to;
  for (int a = 0; a < 3; ++a) {
    from[a] = cell[a] - (a == axis ? 0 : 0.5);
    to[a] = from[a] + 1;
  }
  const Blend blend = geometry_.blend(stack, from, to);
  if (blend.shares.size() < 2)
    return uniform(blend.shares.empty() ? 0 : blend.shares[0].material, axis);
  std::complex<double> mean;
  std::complex<double> mean_inverse;
  for (const auto& [material, fraction] : blend.shares) {
    const std::complex each =
        geometry_.materials()[material].permittivity_at(center_frequency_, axis);
    mean += fraction * each;
    mean_inverse += fraction / each;
  }
  // Layers act in series on a field across them, and in parallel on a field along them.
  const double across = blend.normal[axis][axis];
  const std::complex permittivity = 1.0 / (across * mean_inverse + (1 - across) / mean);
  const double omega_epsilon0 = 2 * std::numbers::pi * center_frequency_ * kVacuumPermittivity;
  return coefficients_of({permittivity.real(), std::max(permittivity.imag(), 0.0) * omega_epsilon0},
                         grid_.time_step);
}

MediumCoefficients Media::on_edge(const YeeValue& value) const {
  return on_edge(geometry_.narrowed(geometry_.everything(), box_at(value.cell)), value.cell,
                 value.component);
}

std::complex<double> Media::relative(const YeeValue& value, double frequency) const {
  if (value.component >= kMagnetic) return 1;
  const auto [keep, gain] = on_edge(value);
  if (gain == 0) return std::numeric_limits<double>::infinity();
  const std::complex half_step = std::polar(1.0, -std::numbers::pi * frequency * grid_.time_step);
  return (half_step - keep / half_step) / (gain * (half_step - 1.0 / half_step));
}

double Media::gain(const YeeValue& value) const {
  return value.component >= kMagnetic ? 1 : on_edge(value).gain;
}

}  // namespace maxton::fdtd
