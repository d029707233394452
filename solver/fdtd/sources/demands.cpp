#include "solver/fdtd/sources/demands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "solver/core/errors.hpp"
#include "solver/fdtd/checks.hpp"
#include "solver/fdtd/sources/wave_model.hpp"

namespace maxton::fdtd {
namespace {

/// Past this ratio of a band's ends, a one-sided pulse is much longer than the plain one.
constexpr double kWideBand = 6;

double phase_of(const Source& source) {
  return std::visit([](const auto& each) { return each.phase; }, source);
}

bool is_turned(double phase) { return std::abs(std::sin(phase)) > 1e-9; }

bool is_elliptic(const Heading& heading) {
  return std::ranges::any_of(heading.polarization, [](auto share) { return share.imag() != 0; });
}

/// The frequency whose waves span π of the widest cells, and so stop travelling.
double grid_ceiling(const Scene& scene, const Grid& grid) {
  constexpr double kLeastRatio = 1.25;
  constexpr double kShareOfSteps = 0.45;
  const double ratio = std::max(cells_per_wavelength(scene, grid) / std::numbers::pi, kLeastRatio);
  return std::min(ratio * scene.band.high, kShareOfSteps / grid.time_step);
}

void check_continuous(const Continuous& continuous, const Scene& scene, const std::string& key) {
  constexpr double kRounding = 1e-9;
  if (continuous.frequency < (1 - kRounding) * scene.band.low ||
      continuous.frequency > (1 + kRounding) * scene.band.high) {
    throw SceneError(key, fmt::format("its frequency, {:.6g} Hz, lies outside the spectrum, for "
                                      "which the grid and the materials are made; widen [spectrum]",
                                      continuous.frequency));
  }
  if (std::holds_alternative<UntilDecayed>(scene.length)) {
    throw SceneError(key + ".waveform",
                     "a continuous source never lets the fields decay; give the run a [time] table "
                     "with steps or duration");
  }
}

/// Whether the waves' own phasors are smooth down to the frequency 0.
bool reach_zero_frequency(const std::vector<IncidentWave>& waves) {
  return std::ranges::all_of(waves, [](const IncidentWave& wave) {
    return !wave.model().layers.dispersive && (!wave.is_layered() || wave.angle(1) == 0);
  });
}

bool has_only_raw_monitors(const Scene& scene) {
  return std::ranges::all_of(scene.monitors, [](const Monitor& monitor) {
    return std::holds_alternative<Probe>(monitor) || std::holds_alternative<Snapshot>(monitor);
  });
}

}  // namespace

const Waveform& waveform_of(const Source& source) {
  return std::visit([](const auto& each) -> const Waveform& { return each.waveform; }, source);
}

std::string key_of_source(std::size_t index) { return fmt::format("sources.{}", index); }

bool takes_no_steps(const Scene& scene) {
  const auto* steps = std::get_if<Steps>(std::get_if<Interval>(&scene.length));
  return steps != nullptr && steps->count == 0;
}

Demands demands_on(std::size_t source, const Scene& scene, const Grid& grid,
                   const std::vector<IncidentWave>& waves) {
  const Waveform& waveform = waveform_of(scene.sources[source]);
  Demands demands{.band = scene.band,
                  .limits = {0, grid_ceiling(scene, grid)},
                  .phase = phase_of(scene.sources[source]),
                  .must_decay = std::holds_alternative<UntilDecayed>(scene.length),
                  .key = key_of_source(source)};
  if (takes_no_steps(scene)) return demands;
  bool has_wave = false;
  bool has_beam = false;
  bool elliptic = false;
  for (const Source& other : scene.sources) {
    if (waveform_of(other) != waveform) continue;
    demands.phased = demands.phased || is_turned(phase_of(other) - demands.phase);
    const auto* wave = std::get_if<PlaneWave>(&other);
    const auto* beam = std::get_if<GaussianBeam>(&other);
    has_wave = has_wave || wave != nullptr;
    has_beam = has_beam || beam != nullptr;
    elliptic = elliptic || (wave != nullptr && is_elliptic(wave->heading)) ||
               (beam != nullptr && is_elliptic(beam->heading));
  }

  const bool bloch = !waves.empty() && grid.is_complex();
  if (bloch) demands.band = waves.front().model().incidence.reached();
  if (const auto* continuous = std::get_if<Continuous>(&waveform)) {
    check_continuous(*continuous, scene, demands.key);
    demands.band = {continuous->frequency, continuous->frequency};
  }
  for (const IncidentWave& wave : waves) {
    if (demands.band.low == 0 || !wave.reaches(demands.band.low)) {
      throw SceneError(demands.key,
                       "its frequencies are at or past the cut-off that angle_at sets, where no "
                       "wave comes in; move angle_at into the spectrum, or lower the angle");
    }
    demands.limits = wave.model().incidence.within_cutoffs(demands.band, demands.limits);
  }

  if (std::holds_alternative<Sampled>(waveform)) {
    demands.one_sided = bloch || elliptic || demands.phased || is_turned(demands.phase);
  } else if (has_wave) {
    demands.one_sided = bloch || elliptic || has_beam || demands.phased ||
                        scene.band.high < kWideBand * scene.band.low ||
                        !reach_zero_frequency(waves);
  } else {
    demands.one_sided =
        bloch || has_beam ||
        (demands.phased && !Pulse::keeps_phases(scene.band) && !has_only_raw_monitors(scene));
  }
  return demands;
}

}  // namespace maxton::fdtd
