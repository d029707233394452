#pragma once

#include "solver/fdtd/sources/excitation.hpp"
#include "solver/fdtd/sources/incident_wave.hpp"

namespace maxton::fdtd {

const Waveform& waveform_of(const Source& source);
std::string key_of_source(std::size_t index);
/// Its steady state is solved for, so its sources need no signals.
bool takes_no_steps(const Scene& scene);

/// What the scene asks of the waveform of one of its sources, and of all that share it. Throws
/// SceneError for one that does not suit the scene.
Demands demands_on(std::size_t source, const Scene& scene, const Grid& grid,
                   const std::vector<IncidentWave>& waves);

}  // namespace maxton::fdtd
