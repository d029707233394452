#pragma once

// From a completed config to a solver's scene. Each converts the config's numbers to its solver's
// units first, and throws InputError.

#include "io/config/node.hpp"
#include "solver/fdtd/scene.hpp"
#include "solver/nbody/scene.hpp"

namespace maxton::io {

fdtd::Scene build_fdtd_scene(Node& root);
nbody::Scene build_nbody_scene(Node& root);

inline Precision precision_of(const Node& root) {
  return root["precision"].text() == "single" ? Precision::float32 : Precision::float64;
}

}  // namespace maxton::io
