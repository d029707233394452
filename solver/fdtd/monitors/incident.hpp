#pragma once

#include "solver/fdtd/monitors/spectral_monitor.hpp"
#include "solver/fdtd/sources/incident_wave.hpp"

namespace maxton::fdtd {

/// The scene's plane waves. Throws SceneError if there are none, or other sources too.
const std::vector<IncidentWave>& only_plane_waves(const Setting& setting);

/// In W/m². Waves that go the same way interfere, and the others add.
double intensity_of(const std::vector<IncidentWave>& waves, double frequency);

/// The sum of some plane waves at one frequency.
class Incident {
 public:
  Incident(const std::vector<IncidentWave>& waves, double frequency);

  /// In V/m or A/m.
  [[nodiscard]] PatchValues on(const Patch& patch) const;

 private:
  std::vector<WavePhasors> waves_;
};

}  // namespace maxton::fdtd
