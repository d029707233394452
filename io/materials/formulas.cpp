#include "io/materials/formulas.hpp"

#include <cmath>

namespace maxton::io {
namespace {

/// A term that is not in use may have a pole anywhere, as 0 / (λ² - 0⁰) has.
double term(double factor, double shape) { return factor == 0 ? 0 : factor * shape; }

/// The sum of C(i) × shape(C(i + 1)) over the pairs from `first` on.
double pairs(const Coefficients& c, std::size_t first, const auto& shape) {
  double sum = 0;
  for (std::size_t i = first; i + 1 < c.size(); i += 2) {
    if (c[i] != 0) sum += c[i] * shape(c[i + 1]);
  }
  return sum;
}

}  // namespace

double index_by_formula(int formula, const Coefficients& c, double wavelength) {
  const double square = wavelength * wavelength;
  const auto power = [&](double exponent) { return std::pow(wavelength, exponent); };
  const auto sellmeier = [&](double pole) { return square / (square - pole); };
  switch (formula) {
    case 1:
      return std::sqrt(1 + c[1] + pairs(c, 2, [&](double pole) { return sellmeier(pole * pole); }));
    case 2:
      return std::sqrt(1 + c[1] + pairs(c, 2, sellmeier));
    case 3:
      return std::sqrt(c[1] + pairs(c, 2, power));
    case 4:
      return std::sqrt(c[1] + term(c[2], power(c[3]) / (square - std::pow(c[4], c[5]))) +
                       term(c[6], power(c[7]) / (square - std::pow(c[8], c[9]))) +
                       pairs(c, 10, power));
    case 5:
      return c[1] + pairs(c, 2, power);
    case 6:
      return 1 + c[1] + pairs(c, 2, [&](double pole) { return 1 / (pole - 1 / square); });
    case 7: {
      const double herzberger = 1 / (square - 0.028);
      return c[1] + herzberger * (c[2] + herzberger * c[3]) +
             square * (c[4] + square * (c[5] + square * c[6]));
    }
    case 8: {
      const double refractivity = c[1] + term(c[2], sellmeier(c[3])) + c[4] * square;
      return std::sqrt((1 + 2 * refractivity) / (1 - refractivity));
    }
    default: {
      const double offset = wavelength - c[5];
      return std::sqrt(c[1] + term(c[2], 1 / (square - c[3])) +
                       term(c[4], offset / (offset * offset + c[6])));
    }
  }
}

}  // namespace maxton::io
