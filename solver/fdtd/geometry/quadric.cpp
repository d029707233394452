#include "solver/fdtd/geometry/quadric.hpp"

#include <algorithm>

namespace maxton::fdtd {
namespace {

/// The highest value of square u² + slope u, for u from -1 to 1 and a slope of either sign.
double highest(double square, double slope) {
  return slope >= -2 * square ? slope + square : slope * slope / (-4 * square);
}

double sag_of(const std::array<Vec3, 3>& square) {
  double sag = 0;
  for (const Vec3& row : square) sag += vec::total(vec::magnitudes(row));
  return sag;
}

}  // namespace

void Quadric::add_square(const Vec3& direction, double weight) {
  for (int a = 0; a < 3; ++a)
    square[a] = vec::sum(square[a], vec::scaled(direction, weight * direction[a]));
}

Quadric Quadric::on_cube(const Vec3& center, const Vec3& half_sizes) const {
  const Vec3 pull = vec::times(square, center);
  const Vec3 mean_slope = vec::sum(pull, linear);
  const auto row = [&](int a) {
    return vec::scaled(vec::scaled(square[a], half_sizes), half_sizes[a]);
  };
  return {{row(0), row(1), row(2)},
          vec::scaled(vec::sum(pull, mean_slope), half_sizes),
          vec::dot(center, mean_slope) + constant};
}

std::array<double, 2> Quadric::range() const {
  const double twist = 2 * vec::total(vec::magnitudes({square[0][1], square[0][2], square[1][2]}));
  std::array range = {constant - twist, constant + twist};
  for (int a = 0; a < 3; ++a) {
    range[0] -= highest(-square[a][a], std::abs(linear[a]));
    range[1] += highest(square[a][a], std::abs(linear[a]));
  }
  return range;
}

Cut Quadric::flattened() const {
  // A first guess, which is made to pass through the cube, shows where in it the surface lies.
  const double reach = 0.999 * vec::total(vec::magnitudes(linear));
  const double mean = constant + (square[0][0] + square[1][1] + square[2][2]) / 3;
  if (reach == 0) return {linear, -mean};
  const Cut guess{linear, std::clamp(-mean, -reach, reach)};
  const int axis = guess.main_axis();
  const Facet section = Facet::section(guess);
  const Vec3 middle = section.measure(axis).centroid;
  const Vec3 slope = vec::sum(linear, vec::scaled(vec::times(square, middle), 2));
  return {slope, vec::dot(slope, middle) - at(middle) - section.spread(axis, middle, square)};
}

double Quadric::bend() const { return sag_of(square) / std::sqrt(vec::dot(linear, linear)); }

double Quadric::flattening_error() const {
  // These are fitted to spheres. None is round, since a tie would break a mirror symmetry.
  constexpr double kMostBend = 0.3137;
  constexpr double kGrazingError = 0.0313;
  constexpr double kCrossingError = 0.00413;
  constexpr double kMargin = 1.0137;

  if (bend() > kMostBend) return HUGE_VAL;
  const double sag = sag_of(square);
  const Vec3 rises = vec::magnitudes(linear);
  const double rise = std::ranges::max(rises);
  const double tilt = vec::total(rises) - rise;
  // The plane is right until the surface leaves through the cube's top or bottom.
  if (std::abs(constant) + tilt + kMargin * sag < rise) return 0;
  return sag / rise * std::min(kGrazingError, kCrossingError * sag / tilt);
}

}  // namespace maxton::fdtd
