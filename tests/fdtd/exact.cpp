#include "tests/fdtd/exact.hpp"

#include <cmath>
#include <numbers>
#include <ranges>

namespace maxton::fdtd::test {
namespace {

constexpr Complex kI{0, 1};

int orders_for(double size) { return static_cast<int>(size + 4 * std::cbrt(size)) + 6; }

/// ψₙ'(z) / ψₙ(z) for the Riccati-Bessel function, by the recurrence that is stable downwards.
std::vector<Complex> log_derivatives(Complex z, int orders) {
  std::vector<Complex> values(orders + static_cast<int>(std::abs(z)) + 30);
  for (std::size_t n = values.size() - 1; n > 0; --n) {
    const Complex ratio = static_cast<double>(n) / z;
    values[n - 1] = ratio - 1.0 / (values[n] + ratio);
  }
  return values;
}

}  // namespace

Mie::Mie(Complex index, double size) : size_(size) {
  const bool is_perfect = std::isinf(std::abs(index));
  const std::vector<Complex> inside =
      log_derivatives(is_perfect ? 1 : index * size, orders_for(size));
  const auto outgoing = [&](int n) {
    return size * Complex(std::sph_bessel(n, size), std::sph_neumann(n, size));
  };
  for (int n = 1; n <= orders_for(size); ++n) {
    const auto coefficient = [&](Complex slope) {
      const Complex factor = slope + n / size;
      return (factor * outgoing(n).real() - outgoing(n - 1).real()) /
             (factor * outgoing(n) - outgoing(n - 1));
    };
    electric_.push_back(coefficient(is_perfect ? 0 : inside[n] / index));
    magnetic_.push_back(is_perfect ? outgoing(n).real() / outgoing(n)
                                   : coefficient(inside[n] * index));
  }
}

Efficiencies Mie::efficiencies() const {
  double scattering = 0;
  double extinction = 0;
  for (int i = 0; i < std::ssize(electric_); ++i) {
    const double weight = 2 * (2 * i + 3) / (size_ * size_);
    scattering += weight * (std::norm(electric_[i]) + std::norm(magnetic_[i]));
    extinction += weight * (electric_[i] + magnetic_[i]).real();
  }
  return {scattering, extinction - scattering, extinction};
}

double Mie::radar(double theta, double phi) const {
  const double cosine = std::cos(theta);
  Complex across;
  Complex along;
  double before = 0;
  double pi = 1;
  for (int n = 1; n <= std::ssize(electric_); ++n) {
    const double tau = n * cosine * pi - (n + 1) * before;
    const double weight = (2.0 * n + 1) / (n * (n + 1));
    across += weight * (electric_[n - 1] * pi + magnetic_[n - 1] * tau);
    along += weight * (electric_[n - 1] * tau + magnetic_[n - 1] * pi);
    const double next = ((2 * n + 1) * cosine * pi - (n + 1) * before) / n;
    before = pi;
    pi = next;
  }
  return 4 * (std::norm(along * std::cos(phi)) + std::norm(across * std::sin(phi))) /
         (size_ * size_);
}

Efficiencies cylinder_efficiencies(double index, double size, Polarization polarization) {
  const auto outgoing = [&](int n) {
    return Complex(std::cyl_bessel_j(n, size), std::cyl_neumann(n, size));
  };
  const double inner = index * size;
  double sum = 0;
  for (int n = 0; n <= orders_for(size); ++n) {
    const double value = std::cyl_bessel_j(n, inner);
    const double slope = (n / inner * value - std::cyl_bessel_j(n + 1, inner)) *
                         (polarization == Polarization::s ? index : 1 / index);
    const Complex mismatch =
        value * (n / size * outgoing(n) - outgoing(n + 1)) - slope * outgoing(n);
    sum += (n == 0 ? 2 : 4) / size * std::norm(mismatch.real() / mismatch);
  }
  return {sum, 0, sum};
}

Split transfer_matrix(double first_index, const std::vector<Layer>& layers, Complex last_index,
                      double wavelength, double angle, Polarization polarization) {
  const double along = first_index * std::sin(angle);
  const auto across = [&](Complex index) { return std::sqrt(index * index - along * along); };
  const auto admittance = [&](Complex index) {
    return polarization == Polarization::s ? across(index) : index * index / across(index);
  };
  // The tangential fields, from a wave that leaves through the last medium backwards.
  Complex e = 1;
  Complex h = admittance(last_index);
  for (const auto& [index, thickness] : std::views::reverse(layers)) {
    const Complex phase = 2 * std::numbers::pi * thickness / wavelength * across(index);
    const Complex earlier = std::cos(phase) * e - kI * std::sin(phase) / admittance(index) * h;
    h = std::cos(phase) * h - kI * std::sin(phase) * admittance(index) * e;
    e = earlier;
  }
  const double first = admittance(first_index).real();
  return {std::norm((first * e - h) / (first * e + h)),
          4 * first * admittance(last_index).real() / std::norm(first * e + h)};
}

}  // namespace maxton::fdtd::test
