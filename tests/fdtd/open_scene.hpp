#pragma once

#include <numbers>

#include "solver/core/errors.hpp"
#include "tests/fdtd/harness.hpp"

namespace maxton::fdtd::test {

/// For wavelengths of 1 to 2 m. A size of zero makes an axis flat.
inline Scene open_scene(Vec3 size, double spacing, const Dipole& dipole, int points = 3) {
  Scene scene = empty_scene(size, spacing, Boundary::pml, 1, 2);
  for (int a = 0; a < 3; ++a) {
    if (size[a] > 0) continue;
    scene.region.size[a] = spacing;
    scene.boundary[a].fill(Boundary::periodic);
  }
  scene.sources = {dipole};
  set_points(scene, points);
  return scene;
}

inline double wavenumber(double frequency) {
  return 2 * std::numbers::pi * frequency / kLightSpeed;
}

/// The key and the message.
inline std::string error_of(const Scene& scene) {
  try {
    make_plan(scene);
  } catch (const SceneError& error) {
    return error.key() + ": " + error.what();
  }
  return "none";
}

}  // namespace maxton::fdtd::test
