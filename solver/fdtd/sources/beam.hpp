#pragma once

#include "solver/fdtd/sources/excitation.hpp"
#include "solver/fdtd/sources/layers.hpp"
#include "solver/fdtd/sources/total_field.hpp"

namespace maxton::fdtd {

/// A beam and the plane that it starts from.
struct BeamLaunch {
  const GaussianBeam& beam;
  const Grid& grid;
  const Band& band;
  const Layers& layers;
  const TotalField& total;
};

/// The terms on that plane. Throws SceneError, naming a key under `key`, if the beam does not fit.
Emission emit(const BeamLaunch& launch, const Excitation& excitation, const std::string& key);

}  // namespace maxton::fdtd
