#pragma once

#include <array>
#include <cstddef>

namespace maxton::io {

/// How many coefficients each of refractiveindex.info's dispersion formulas has at most.
inline constexpr std::array<std::size_t, 9> kCoefficientCounts = {17, 17, 17, 17, 11, 11, 6, 4, 6};

/// C1 to C17 at their own numbers. Those that a file leaves out are 0.
using Coefficients = std::array<double, 18>;

/// The index by formula 1 to 9, at a wavelength in µm. NaN where it is not real.
double index_by_formula(int formula, const Coefficients& c, double wavelength);

}  // namespace maxton::io
