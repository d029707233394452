#pragma once

// Small scenes with plane waves.

#include <numbers>

#include "tests/fdtd/exact.hpp"
#include "tests/fdtd/harness.hpp"

namespace maxton::fdtd::test::inline waves {

inline constexpr double kPi = std::numbers::pi;

inline Heading along(int axis, int sign, int electric) {
  Heading heading{axis, sign, {}, {}};
  heading.travel[axis] = sign;
  heading.polarization[electric] = 1;
  return heading;
}

/// From +z towards +x.
inline Heading tilted(double angle, Polarization polarization) {
  Heading heading{2, 1, {std::sin(angle), 0, std::cos(angle)}, {0, 1, 0}};
  if (polarization == Polarization::p)
    heading.polarization = {std::cos(angle), 0, -std::sin(angle)};
  return heading;
}

/// One cell across the wave, for wavelengths of 1 to 2 m.
inline Scene film_scene(const Heading& heading, double spacing) {
  Scene scene = empty_scene({spacing, spacing, spacing}, spacing, Boundary::periodic, 1, 2);
  scene.region.size[heading.axis] = 2;
  scene.boundary[heading.axis].fill(Boundary::pml);
  scene.sources = {PlaneWave{"wave", heading, 2, 0.4}};
  scene.monitors = {ReflectionTransmission{"split"}};
  set_points(scene, 9);
  return scene;
}

/// Between two distances along the wave.
inline Object layer(const Heading& heading, double from, double to, const Material& material) {
  Box box{{}, {kInfinity, kInfinity, kInfinity}};
  box.center[heading.axis] = heading.sign * (from + to) / 2;
  box.size[heading.axis] = to - from;
  return {box, material};
}

/// Light along z on a scene that does not vary along y.
inline Scene plane_scene(double width, double height, double spacing, int electric) {
  Scene scene = empty_scene({width, spacing, height}, spacing, Boundary::pml, 1, 2);
  scene.boundary[1].fill(Boundary::periodic);
  scene.sources = {PlaneWave{"wave", along(2, 1, electric)}};
  set_points(scene, 9);
  return scene;
}

inline Complex index_of(const Material& material, double frequency) {
  return std::sqrt(material.permittivity_at(frequency, 0));
}

inline const Material kGlass{"glass", 2.25};
inline const Material kLossy{"lossy", 4, 0.015};

inline const Material kMetal{
    "metal", 1, 0, 1, {{std::pow(8 * kPi * kLightSpeed, 2), 0, 0.4 * kLightSpeed}}};
/// A line at a wavelength of 1.4 m.
inline const Material kDye{
    "dye", 2, 0, 1, {{std::pow(5 * kLightSpeed, 2), 0, kLightSpeed, 4.5 * kLightSpeed}}};

inline PlaneWave& wave_of(Scene& scene) { return std::get<PlaneWave>(scene.sources[0]); }

}  // namespace maxton::fdtd::test::inline waves
