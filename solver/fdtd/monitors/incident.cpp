#include "solver/fdtd/monitors/incident.hpp"

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/sources/sources.hpp"

namespace maxton::fdtd {

const std::vector<IncidentWave>& only_plane_waves(const Setting& setting) {
  const std::vector<IncidentWave>& waves = setting.sources.plane_waves();
  if (waves.size() == setting.scene.sources.size()) return waves;
  throw SceneError(setting.key + ".type",
                   "is measured against a plane wave, so every source must be one; change the "
                   "others to type = \"plane_wave\" or remove them, or use a flux monitor");
}

Incident::Incident(const std::vector<IncidentWave>& waves, double frequency) {
  for (const IncidentWave& wave : waves) waves_.push_back(wave.at(frequency));
}

PatchValues Incident::on(const Patch& patch) const {
  const double unit = patch.component < kMagnetic ? 1 : 1 / kVacuumImpedance;
  PatchValues values(volume(patch.cells));
  for (const WavePhasors& wave : waves_) {
    std::array<std::span<const std::complex<double>>, 3> factors;
    for (int a = 0; a < 3; ++a) {
      factors[a] = std::span(wave.factors[patch.component][a])
                       .subspan(patch.cells[a].begin - wave.cells[a].begin, patch.cells[a].size());
    }
    auto next = values.begin();
    for (const std::complex<double>& z : factors[2]) {
      for (const std::complex<double>& y : factors[1]) {
        const std::complex row = unit * z * y;
        for (const std::complex<double>& x : factors[0]) *next++ += row * x;
      }
    }
  }
  return values;
}

}  // namespace maxton::fdtd
