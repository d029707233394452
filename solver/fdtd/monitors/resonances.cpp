#include "solver/fdtd/monitors/resonances.hpp"

#include <fmt/core.h>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/checks.hpp"
#include "solver/fdtd/geometry/features.hpp"
#include "solver/fdtd/monitors/ringing.hpp"
#include "solver/fdtd/monitors/spectral_plan.hpp"
#include "solver/fdtd/sources/sources.hpp"
#include "solver/fdtd/stop_rule.hpp"

namespace maxton::fdtd {
namespace {

constexpr std::size_t kNumbersPerSample = std::size_t{2} * kComponents;
constexpr std::int64_t kShortestRecord = 64;
/// Decay rates, and what the fit leaves unexplained, may be this many tolerances off.
constexpr double kLeeway = 10;
/// A rate under this many tolerances of the frequency cannot be measured more closely.
constexpr double kSlowestDecay = 1e-5;

/// The frequency under which a lossless scene's Bloch phase lets no wave out by any open side.
double light_line_of(const Scene& scene, const Grid& grid) {
  // A metal's surface waves are slower than any medium's.
  const auto is_plain = [](const Material& each) {
    return each.poles.empty() && each.conductivity == 0;
  };
  if (!is_plain(scene.background) ||
      !std::ranges::all_of(scene.objects, is_plain, &Object::material)) {
    return 0;
  }
  double index = scene.background.index(scene.band);
  Vec3 wavevector{};
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    // Of all orders, the one nearest to the normal is the first to leave.
    wavevector[a] =
        axis.single() ? axis.wavenumber()
                      : std::remainder(axis.phase, 2 * std::numbers::pi) / (axis.high() - axis.low);
    for (const Object& object : scene.objects) {
      const Bounds bounds = bounds_of(object.shape);
      if ((axis.sides[0] == Boundary::pml && bounds.low[a] < axis.low + axis.finest) ||
          (axis.sides[1] == Boundary::pml && bounds.high[a] > axis.high() - axis.finest)) {
        index = std::max(index, object.material.index(scene.band));
      }
    }
  }
  return kLightSpeed * std::hypot(wavevector[0], wavevector[1], wavevector[2]) /
         (2 * std::numbers::pi * index);
}

/// A true mode under the light line is sharp. One whose line is as wide as half its distance from
/// there lives in the absorber.
bool belongs_to_absorber(const Harmonic& mode, double light_line) {
  const double distance = light_line - mode.frequency;
  return distance > 0 && mode.frequency / mode.q() > distance / 2;
}

}  // namespace

std::vector<ResonanceFinder> ResonanceFinder::plan(const Scene& scene, const Grid& grid,
                                                   const Grid& stepped, const Geometry& geometry,
                                                   const Sources& sources, Probes& probes) {
  std::vector<ResonanceFinder> finders;
  for (std::size_t i = 0; i < scene.monitors.size(); ++i) {
    const auto* stated = std::get_if<Resonances>(&scene.monitors[i]);
    if (stated == nullptr) continue;
    require_in_region(grid, stated->position, fmt::format("monitors.{}.position", i));
    if (!sources.ends()) {
      throw SceneError(fmt::format("monitors.{}.type", i),
                       "listens to the ringing after the sources, and a continuous one never "
                       "ends; give every source a pulse");
    }
    const PointReader reader(grid, stepped, geometry, stated->position, sources.field_unit(),
                             probes.columns());
    finders.push_back({stated->name, reader, scene, grid, sources});
  }
  return finders;
}

ResonanceFinder::ResonanceFinder(std::string name, PointReader reader, const Scene& scene,
                                 const Grid& grid, const Sources& sources)
    : name_(std::move(name)),
      reader_(std::move(reader)),
      band_(scene.band),
      tolerance_(tolerance_of(scene)),
      loses_energy_(loses_energy(scene)),
      light_line_(loses_energy_ ? light_line_of(scene, grid) : 0),
      stride_(sampling_stride(scene, grid, sources)),
      interval_(stride_ * grid.time_step),
      crossing_(crossing_time(scene)),
      first_step_(sources.steps() + 1),
      next_fit_(kShortestRecord) {}

void ResonanceFinder::take(std::int64_t step, std::span<const double> row) {
  if (step < first_step_ || (step - first_step_) % stride_ != 0) return;
  const PointReader::Sample sample = reader_.read(row);
  for (int c = 0; c < kComponents; ++c) {
    const std::complex value = sample[c] * (c < kMagnetic ? 1 : kVacuumImpedance);
    record_.insert(record_.end(), {value.real() + 0.0, value.imag() + 0.0});
  }
}

std::vector<Signal> ResonanceFinder::signals() const {
  std::vector<Signal> signals(kComponents);
  for (std::size_t i = 0; i < record_.size(); i += 2) {
    signals[i / 2 % kComponents].emplace_back(record_[i], record_[i + 1]);
  }
  return signals;
}

double ResonanceFinder::movement_of(const Harmonic& mode, bool may_be_sealed) const {
  const double turns = 2 * std::numbers::pi;
  const double rate_scale = kLeeway * mode.decay_rate + kSlowestDecay * turns * mode.frequency;
  double least = 1;
  for (std::size_t i = 0; i < last_fit_.size(); i += 2) {
    double moved = std::max(std::abs(mode.frequency - last_fit_[i]), mode.error) / mode.frequency;
    if (loses_energy_ && (mode.decay_rate > 0 || !may_be_sealed)) {
      const double rate_moved = std::abs(mode.decay_rate - last_fit_[i + 1]);
      moved = std::max(moved, std::max(rate_moved, turns * mode.error) / rate_scale);
    }
    least = std::min(least, moved);
  }
  return least;
}

void ResonanceFinder::look(const Look& look) {
  const auto samples = static_cast<std::int64_t>(record_.size() / kNumbersPerSample);
  if (change_ <= tolerance_ || samples < kShortestRecord) return;
  if (look.has_decayed) change_ = 0;
  // Until the pulse has been everywhere, a quiet point says nothing.
  const double duration = static_cast<double>(samples) * interval_;
  if (look.has_decayed || samples < next_fit_ || duration < 2 * crossing_) return;
  next_fit_ = samples + samples / 4;

  const Ringing ringing(signals(), interval_, band_);
  change_ = ringing.unexplained() / kLeeway;
  // Metal can close a cavity in an open scene. If one mode surely keeps its energy, there is no use
  // in waiting for others to show a loss.
  const bool may_be_sealed = std::ranges::any_of(ringing.modes(), [&](const Harmonic& mode) {
    return std::max(mode.error, mode.decay_rate / (2 * std::numbers::pi)) <=
           kSlowestDecay * tolerance_ * mode.frequency;
  });
  std::vector<double> fit;
  for (const Harmonic& mode : ringing.modes()) {
    fit.insert(fit.end(), {mode.frequency, mode.decay_rate});
    // Waiting tells little more of a mode that is faint, and nothing of one that has died.
    const double left = ringing.share_of(mode) * std::exp(-mode.decay_rate * duration / 2);
    change_ = std::max(change_, movement_of(mode, may_be_sealed) * std::min(kLeeway * left, 1.0));
  }
  last_fit_ = std::move(fit);
}

Awaited ResonanceFinder::state() const { return {change_ <= tolerance_, change_, "resonances"}; }

Table ResonanceFinder::table() const {
  constexpr std::size_t kMostLines = 8;
  Table table{"monitors/" + name_,
              {{"frequency", "Hz", 1, {}},
               {"wavelength", "m", 1, {}},
               {"q", "1", 1, {}},
               {"amplitude", "V/m", 1, {}},
               {"frequency_error", "Hz", 1, {}}},
              name_};
  std::vector<Harmonic> modes = Ringing(signals(), interval_, band_).modes();
  std::erase_if(modes,
                [&](const Harmonic& mode) { return belongs_to_absorber(mode, light_line_); });
  for (const Harmonic& mode : modes) {
    const double q = loses_energy_ ? mode.q() : HUGE_VAL;
    const std::array row = {mode.frequency, kLightSpeed / mode.frequency, q, amplitude_of(mode),
                            mode.error};
    for (std::size_t i = 0; i < row.size(); ++i) table.columns[i].values.push_back(row[i]);
    if (table.summary.size() == kMostLines) continue;
    table.summary.push_back(fmt::format("{}: {:.7g} Hz ({:.7g} m), Q {:.5g}, amplitude {:.3g} V/m",
                                        name_, row[0], row[1], row[2], row[3]));
  }
  if (modes.size() > kMostLines) {
    table.summary.push_back(fmt::format("{}: and {} more", name_, modes.size() - kMostLines));
  }
  if (modes.empty()) {
    const bool is_short = record_.size() < kShortestRecord * kNumbersPerSample;
    table.summary.push_back(
        fmt::format("{}: no resonance found in the band{}", name_,
                    is_short ? fmt::format("; the fit needs a run of {} steps or more",
                                           first_step_ + kShortestRecord * stride_)
                             : ""));
  }
  return table;
}

void ResonanceFinder::transfer(Archive& archive) {
  const std::string group = "resonances/" + name_;
  archive.list(group + "/record", record_);
  archive.list(group + "/last_fit", last_fit_);
  archive.value(group + "/next_fit", next_fit_);
  archive.value(group + "/change", change_);
}

}  // namespace maxton::fdtd
