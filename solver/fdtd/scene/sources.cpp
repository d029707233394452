#include "solver/fdtd/scene/sources.hpp"

#include <cmath>

namespace maxton::fdtd {
namespace {

void turn_one(Heading& heading, const Turn& by) {
  by.rename(heading.axis);
  by.cycle(heading.travel);
  by.cycle(heading.polarization);
}

void turn_one(Dipole& dipole, const Turn& by) {
  by.cycle(dipole.position);
  by.rename(dipole.axis);
}

void turn_one(PlaneWave& wave, const Turn& by) {
  turn_one(wave.heading, by);
  if (wave.box_center) by.cycle(*wave.box_center);
  if (wave.box_size) by.cycle(*wave.box_size);
}

void turn_one(GaussianBeam& beam, const Turn& by) {
  turn_one(beam.heading, by);
  by.cycle(beam.focus);
}

/// So that a quarter turn leaves nothing along the other axis.
double without_rounding(double share) { return std::abs(share) < 1e-12 ? 0 : share; }

}  // namespace

Heading tilted(int axis, int sign, double angle, double azimuth, std::complex<double> p,
               std::complex<double> s) {
  const int first = axis == 0 ? 1 : 0;
  const int second = 3 - axis - first;
  const double size = std::hypot(std::abs(p), std::abs(s));
  Heading heading{axis, sign};
  heading.travel[axis] = sign * std::cos(angle);
  heading.travel[first] = std::sin(angle) * std::cos(azimuth);
  heading.travel[second] = std::sin(angle) * std::sin(azimuth);
  heading.polarization[axis] = -sign * std::sin(angle) * p;
  heading.polarization[first] = std::cos(angle) * std::cos(azimuth) * p - std::sin(azimuth) * s;
  heading.polarization[second] = std::cos(angle) * std::sin(azimuth) * p + std::cos(azimuth) * s;
  for (double& share : heading.travel) share = without_rounding(share);
  for (std::complex<double>& share : heading.polarization) {
    share = {without_rounding(share.real() / size), without_rounding(share.imag() / size)};
  }
  return heading;
}

void turn(Source& source, const Turn& by) {
  std::visit([&](auto& each) { turn_one(each, by); }, source);
}

}  // namespace maxton::fdtd
