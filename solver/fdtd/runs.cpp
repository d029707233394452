// A plane wave that is tilted across periodic sides sets their Bloch phase. One run can have only
// one, so keeping the angle takes a run for each frequency.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/doubts.hpp"
#include "solver/fdtd/flat_stack.hpp"
#include "solver/fdtd/plan.hpp"
#include "solver/fdtd/run_sequence.hpp"
#include "solver/fdtd/sources/axis_wave.hpp"
#include "solver/fdtd/sources/cutoff.hpp"
#include "solver/fdtd/sources/demands.hpp"

namespace maxton::fdtd {
namespace {

/// An absorber's loss goes as the cosine of the angle. Below this it is made thicker.
constexpr double kLeastCosine = 0.7;

std::vector<std::size_t> plane_waves_of(const Scene& scene) {
  std::vector<std::size_t> waves;
  for (std::size_t i = 0; i < scene.sources.size(); ++i) {
    if (std::holds_alternative<PlaneWave>(scene.sources[i])) waves.push_back(i);
  }
  return waves;
}

Incidence incidence_of(const Scene& scene, std::size_t source) {
  const auto& wave = std::get<PlaneWave>(scene.sources[source]);
  return {scene, wave, layers_of(scene, wave, key_of_source(source))};
}

/// On an ideal grid, in rad/m.
Vec3 bloch_of(const Scene& scene, std::size_t source) {
  const double frequency = scene.band.center();
  Vec3 bloch = incidence_of(scene, source).across(frequency);
  for (int a = 0; a < 3; ++a) {
    bloch[a] *= scene.is_periodic(a) ? 2 * std::numbers::pi * frequency / kLightSpeed : 0;
  }
  return bloch;
}

/// Returns whether the waves are tilted across a periodic side.
bool check_plane_waves(const Scene& scene, const std::vector<std::size_t>& waves) {
  constexpr double kRounding = 1e-9;
  if (scene.bloch != Vec3{}) {
    throw SceneError("boundary.bloch",
                     "a plane wave sets the Bloch phase by its angle; remove "
                     "this, and give the wave angle and angle_at");
  }
  const Vec3 first = bloch_of(scene, waves.front());
  const std::optional<double> first_at = std::get<PlaneWave>(scene.sources[waves.front()]).angle_at;
  for (const std::size_t source : waves) {
    const std::optional<double> at = std::get<PlaneWave>(scene.sources[source]).angle_at;
    if (at && !scene.is_periodic(0) && !scene.is_periodic(1) && !scene.is_periodic(2)) {
      throw SceneError(
          key_of_source(source) + ".angle_at",
          "with no periodic side, one run keeps the angle at every frequency; remove it");
    }
    const Vec3 bloch = bloch_of(scene, source);
    for (int a = 0; a < 3; ++a) {
      const bool is_same = std::abs(bloch[a] - first[a]) <= kRounding * std::abs(first[a]);
      if (is_same && (first[a] == 0 || at.has_value() == first_at.has_value())) continue;
      throw SceneError(key_of_source(source) + ".angle",
                       "periodic sides allow one wavevector along them; give all plane waves the "
                       "same tilt and the same angle_at, or run them one by one");
    }
  }
  return first != Vec3{};
}

/// The absorber's cells for the waves that leave a periodic cell at a slant.
int thicker_absorber(const Scene& scene) {
  double cosine = kLeastCosine;
  for (const std::size_t source : plane_waves_of(scene)) {
    cosine = std::min(cosine, incidence_of(scene, source).least_steepness());
  }
  return static_cast<int>(std::lround(scene.pml_cells * kLeastCosine / cosine));
}

/// For a scene whose plane waves all have their angle_at.
Scene with_bloch_sides(Scene scene, const Numerics& numerics) {
  const std::vector<std::size_t> waves = plane_waves_of(scene);
  scene.bloch = bloch_of(scene, waves.front());

  // The angle that counts is the one in the grid's differences, which is far off near grazing
  // unless the phase allows for them.
  const Grid grid = make_grid(scene, numerics.courant);
  const double frequency =
      std::min(*std::get<PlaneWave>(scene.sources[waves.front()]).angle_at, scene.band.high);
  const double shrink = vacuum_wavenumber(frequency, grid.time_step) * kLightSpeed /
                        (2 * std::numbers::pi * frequency);
  for (int a = 0; a < 3; ++a) {
    if (scene.bloch[a] == 0) continue;
    scene.bloch[a] = Path(grid.axes[a]).phase(shrink * scene.bloch[a]) / scene.region.size[a];
  }
  return scene;
}

void tune(Scene& scene, double frequency, bool run_per_frequency) {
  for (const std::size_t source : plane_waves_of(scene)) {
    auto& wave = std::get<PlaneWave>(scene.sources[source]);
    wave.angle_at = frequency;
    wave.run_per_frequency = run_per_frequency;
  }
}

bool follows_time(const Monitor& monitor) {
  return std::holds_alternative<Probe>(monitor) || std::holds_alternative<Snapshot>(monitor) ||
         std::holds_alternative<Resonances>(monitor);
}

/// Whether only the steady state of flat layers is asked for.
bool is_flat_stack(const Scene& scene) {
  const auto meets_only_layers = [&](const Source& source) {
    const auto* wave = std::get_if<PlaneWave>(&source);
    if (wave == nullptr || wave->angle_at || !std::holds_alternative<Pulsed>(wave->waveform)) {
      return false;
    }
    const Layers layers = layers_of(scene, *wave, "sources");
    return layers.closed && layers.others.empty();
  };
  const auto* until = std::get_if<UntilDecayed>(&scene.length);
  return until != nullptr && !until->max_duration && !scene.band.points.empty() &&
         std::ranges::all_of(scene.sources, meets_only_layers) &&
         std::ranges::none_of(scene.monitors, follows_time);
}

void require_spectral_monitors(const Scene& scene) {
  for (std::size_t i = 0; i < scene.monitors.size(); ++i) {
    if (!follows_time(scene.monitors[i])) continue;
    throw SceneError(fmt::format("monitors.{}", i),
                     "it follows the fields in time, but a plane wave that is tilted across "
                     "periodic sides takes a run for each frequency; give the source angle_at for "
                     "one run, or remove this monitor");
  }
}

}  // namespace

std::unique_ptr<Plan> make_plan(Scene scene, const Numerics& numerics) {
  const std::vector<std::size_t> waves = plane_waves_of(scene);
  if (waves.empty() || !check_plane_waves(scene, waves)) {
    return plan_one_run(std::move(scene), numerics);
  }
  const bool is_flat = is_flat_stack(scene);
  const auto& wave = std::get<PlaneWave>(scene.sources[waves.front()]);
  const auto* continuous = std::get_if<Continuous>(&wave.waveform);
  if (wave.angle_at || continuous != nullptr || (scene.band.points.size() < 2 && !is_flat)) {
    const double frequency = continuous != nullptr ? continuous->frequency : scene.band.center();
    if (!wave.angle_at) tune(scene, frequency, false);
    if (continuous != nullptr) scene.band.points = {frequency};
    scene.pml_cells = thicker_absorber(scene);
    return plan_one_run(with_bloch_sides(std::move(scene), numerics), numerics);
  }
  require_spectral_monitors(scene);
  std::vector<double> frequencies = std::move(scene.band.points);
  // The absorber has a say in the grid, which the runs must share.
  int thickest = scene.pml_cells;
  for (const double frequency : frequencies) {
    scene.band.points = {frequency};
    tune(scene, frequency, true);
    if (!is_flat) thickest = std::max(thickest, thicker_absorber(scene));
  }
  scene.pml_cells = thickest;
  std::vector<double> near_anomalies;
  for (const double frequency : frequencies) {
    scene.band.points = {frequency};
    tune(scene, frequency, true);
    near_anomalies.append_range(points_near_anomalies(scene));
  }
  return plan_sequence(frequencies, anomaly_warnings(near_anomalies),
                       [whole = std::move(scene), frequencies, numerics, is_flat](
                           std::size_t run, std::int64_t most_steps) {
                         Scene one = whole;
                         one.band.points = {frequencies[run]};
                         tune(one, frequencies[run], true);
                         one = with_bloch_sides(std::move(one), numerics);
                         if (is_flat) return plan_flat_stack(std::move(one), numerics);
                         if (most_steps > 0) {
                           std::get<UntilDecayed>(one.length).max_duration =
                               static_cast<double>(most_steps) *
                               make_grid(one, numerics.courant).time_step;
                         }
                         return plan_one_run(std::move(one), numerics);
                       });
}

}  // namespace maxton::fdtd
