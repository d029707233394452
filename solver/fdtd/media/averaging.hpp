#pragma once

// Thin layers act in series on a field across them, and side by side on a field along them.

#include <complex>
#include <optional>

#include "solver/fdtd/geometry/geometry.hpp"

namespace maxton::fdtd {

using Tensor = std::array<Vec3, 3>;

/// The axis that an interface lies across, unless it is slanted or has corners.
std::optional<int> normal_axis(const Blend& blend);

/// Whether its normal mixes two axes.
bool is_slanted(const Blend& blend);

/// The two inverses, for a field along the layers and across them.
template <class Number>
struct Inverses {
  Number along{};
  Number across{};

  /// The diagonal entry, for an axis that has this share of the squared normal.
  [[nodiscard]] Number mixed(double share) const { return share * across + (1 - share) * along; }
};

/// `value_of` maps a material's number to its permittivity or permeability.
template <class ValueOf>
auto inverses_of(const Blend& blend, const ValueOf& value_of) {
  using Number = decltype(value_of(0));
  Number mean{};
  Number mean_inverse{};
  for (const auto& [material, fraction] : blend.shares) {
    const Number value = value_of(material);
    mean += fraction * value;
    mean_inverse += fraction / value;
  }
  return Inverses<Number>{1.0 / mean, mean_inverse};
}

/// The whole inverse permittivity, for materials with these real values along the axes.
Tensor inverse_tensor(const Blend& blend, std::span<const Vec3> permittivity);

/// The largest factor, up to 1, on three couplings (yz, zx, xy) that leaves a matrix with this
/// diagonal positive.
double positive_share(const Vec3& diagonal, const Vec3& coupling);

}  // namespace maxton::fdtd
