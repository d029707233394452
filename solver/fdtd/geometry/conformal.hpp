#pragma once

#include "solver/fdtd/geometry/features.hpp"
#include "solver/fdtd/geometry/placement.hpp"

namespace maxton::fdtd {

/// Whether an object keeps its exact surface, provided that it is thick and opaque. A finite
/// conductor does so only if a staircase would roughen it.
inline bool is_conformal(const Object& object, const Scene& scene) {
  if (is_conformal(object.material, scene)) return true;
  const auto is_curved = [](const Features& along) { return along.curved.has_value(); };
  return scene.averaging == Averaging::full && object.material.conductivity > 0 &&
         object.material.poles.empty() && std::ranges::any_of(features_of(object.shape), is_curved);
}

}  // namespace maxton::fdtd
