#pragma once

#include <string>

#include "solver/fdtd/scene.hpp"
#include "solver/fdtd/sources/pulse.hpp"

namespace maxton::fdtd {

/// A scene as a wave meets it: flat layers that fill the region across one axis, and the rest.
struct Layers {
  int normal = 2;
  /// Whether the wave goes up that axis or down.
  int sign = 1;
  /// Whether no side along the layers is open, as in a periodic cell.
  bool closed = false;
  /// The layers' faces within the region.
  std::vector<double> faces{};
  /// The objects that are no layers, by index.
  std::vector<std::size_t> others{};
  /// What lies where the wave comes in, and where it leaves.
  Material entrance{};
  Material exit{};
  /// Whether the background or a layer has losses or poles.
  bool dispersive = false;

  [[nodiscard]] int entrance_side() const { return sign > 0 ? 0 : 1; }
};

/// The layers across any axis, for a wave that would go up it or down.
Layers layers_across(const Scene& scene, int normal, int sign);

/// These throw SceneError, naming a key under `key`, if the wave cannot come in.
Layers layers_of(const Scene& scene, const PlaneWave& wave, const std::string& key);
Layers layers_of(const Scene& scene, const GaussianBeam& beam, const std::string& key);

/// The axis nearest to a wave's H.
int magnetic_axis(const Heading& heading);

/// The real refractive index for a wave's polarization. Outside the band it levels off smoothly,
/// since a material's poles may lie there.
double index_for(const Material& material, const Heading& heading, const Band& band,
                 double frequency);

}  // namespace maxton::fdtd
