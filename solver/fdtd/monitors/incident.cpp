#include "solver/fdtd/monitors/incident.hpp"

#include <algorithm>
#include <map>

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

double intensity_of(const std::vector<IncidentWave>& waves, double frequency) {
  std::map<Vec3, std::array<std::complex<double>, 3>> roots;
  for (const IncidentWave& wave : waves) {
    const PlaneWave& stated = wave.stated();
    const std::complex root =
        std::copysign(std::sqrt(wave.intensity(frequency)), stated.amplitude) *
        std::polar(1.0, stated.phase);
    for (int a = 0; a < 3; ++a)
      roots[stated.heading.travel][a] += root * stated.heading.polarization[a];
  }
  double intensity = 0;
  for (const auto& [travel, root] : roots) {
    intensity += std::norm(root[0]) + std::norm(root[1]) + std::norm(root[2]);
  }
  return intensity;
}

Incident::Incident(const std::vector<IncidentWave>& waves, double frequency) {
  for (const IncidentWave& wave : waves) waves_.push_back(wave.at(frequency));
}

PatchValues Incident::on(const Patch& patch) const {
  const double unit = patch.component < kMagnetic ? 1 : 1 / kVacuumImpedance;
  PatchValues values(volume(patch.cells));
  for (const WavePhasors& wave : waves_) {
    std::array<std::vector<std::complex<double>>, 3> factors;
    for (int a = 0; a < 3; ++a) {
      const std::vector<std::complex<double>>& known = wave.factors[patch.component][a];
      // Only a wall's image lies further out, and a wave does not change across such a wall.
      for (int i = patch.cells[a].begin; i < patch.cells[a].end; ++i) {
        factors[a].push_back(
            known[std::clamp<std::ptrdiff_t>(i - wave.cells[a].begin, 0, std::ssize(known) - 1)]);
      }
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
