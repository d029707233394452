#include "solver/fdtd/stop_rule.hpp"

#include <fmt/core.h>

#include <cmath>

#include "solver/core/constants.hpp"
#include "solver/fdtd/sources/sources.hpp"

namespace maxton::fdtd {
namespace {

/// Looks fall on multiples of this, which the sweeps' depths divide.
constexpr std::int64_t kLookMultiple = 24;
constexpr std::int64_t kLooksPerPulse = 4;
constexpr std::int64_t kLongestLookInterval = 10 * kLookMultiple;

constexpr double kUsualCrossings = 5;

/// A passive scene's energy cannot rise once the sources are off. The sum of squares is not quite
/// the energy, and looks can miss its peak, so allow it this much.
constexpr double kGrowthAllowance = 100;

/// How much the fields' sum of squares can rise at one energy, as they move out of dense or
/// dispersive materials, or into finer cells.
double most_concentration(const Scene& scene, const Grid& grid,
                          const std::vector<Material>& materials) {
  double densest = 1;
  double thinnest = 1;
  for (const Material& material : materials) {
    if (material.is_perfect_conductor()) continue;
    densest = std::max({densest, material.permittivity.most(), material.permeability.most(),
                        std::pow(material.index(scene.band), 2)});
    thinnest = std::min({thinnest, material.permittivity.least(), material.permeability.least()});
  }
  double volumes = 1;
  for (const Axis& axis : grid.axes) volumes *= axis.widest() / axis.finest;
  return densest / thinnest * volumes;
}

template <class Kind>
bool has_monitor(const Scene& scene) {
  return std::ranges::any_of(
      scene.monitors, [](const Monitor& each) { return std::holds_alternative<Kind>(each); });
}

}  // namespace

double crossing_time(const Scene& scene) {
  const Vec3& size = scene.region.size;
  return std::hypot(size[0], size[1], size[2]) * densest_material(scene).index(scene.band) /
         kLightSpeed;
}

double tolerance_of(const Scene& scene) {
  const auto* until = std::get_if<UntilDecayed>(&scene.length);
  return (until != nullptr ? *until : UntilDecayed{}).tolerance;
}

StopRule::StopRule(const Scene& scene, const Grid& grid, const Geometry& geometry,
                   const Sources& sources)
    : source_steps_(sources.steps()),
      look_every_(std::clamp(source_steps_ / kLooksPerPulse / kLookMultiple * kLookMultiple,
                             kLookMultiple, kLongestLookInterval)),
      most_drive_(sources.most_drive()),
      growth_limit_(kGrowthAllowance * most_concentration(scene, grid, geometry.materials())),
      values_(kComponents * static_cast<double>(grid.cells())),
      waits_for_probes_(has_monitor<Probe>(scene) && !has_monitor<Resonances>(scene)) {
  if (const auto* until = std::get_if<UntilDecayed>(&scene.length)) {
    decay_.emplace(until->tolerance, scene.precision, source_steps_);
    const double crossing = crossing_time(scene);
    last_step_ = allowed_steps_ =
        until->max_duration ? grid.steps_for(*until->max_duration)
                            : source_steps_ + grid.steps_for(kDefaultMostCrossings * crossing);
    expected_steps_ =
        std::min(last_step_, source_steps_ + grid.steps_for(kUsualCrossings * crossing));
    reason_at_last_step_ = "unsettled";
    return;
  }
  const auto& length = std::get<Interval>(scene.length);
  const auto* steps = std::get_if<Steps>(&length);
  last_step_ = allowed_steps_ =
      steps != nullptr ? steps->count : grid.steps_for(std::get<Seconds>(length).value);
  expected_steps_ = last_step_;
  reason_at_last_step_ = steps != nullptr ? "steps" : "duration";
}

void StopRule::transfer(Archive& archive, std::int64_t step) {
  archive.value("stop/driven_peak", driven_peak_);
  if (!decay_) return;
  decay_->transfer(archive);
  // A run that was unsettled gets as long again.
  if (archive.is_loading()) last_step_ = (step / allowed_steps_ + 1) * allowed_steps_;
}

std::int64_t StopRule::next_look(std::int64_t step) const {
  // A run of fixed length is only watched for growth, which needs few looks.
  const std::int64_t every =
      has_fixed_length() && step >= source_steps_ ? kLongestLookInterval : look_every_;
  return std::min((step / every + 1) * every, last_step_);
}

std::optional<Look> StopRule::look(std::int64_t step, const Norms& norms, Probes& probes) {
  const bool driven = step < source_steps_ + look_every_;
  if (driven) driven_peak_ = std::max(driven_peak_, norms.total());
  const double passive =
      driven ? std::pow(most_drive_ * static_cast<double>(step), 2) : driven_peak_;
  grown_ = std::isnan(norms.total()) || norms.total() > growth_limit_ * passive;
  // A look at max_duration is out of step, and would shift the end of a run that is extended.
  if (!decay_ || step % look_every_ != 0) return std::nullopt;
  decay_->look(step, norms, probes.take_level());
  if (step < source_steps_) return std::nullopt;
  const auto noise_in = [&](const Norms& fields) {
    return decay_->epsilon() * std::sqrt(fields.total() / values_);
  };
  return Look{step, decay_->is_complete(), noise_in(decay_->peak()), noise_in(norms)};
}

std::optional<Ending> StopRule::ending(std::int64_t step,
                                       const std::optional<Awaited>& awaited) const {
  const bool is_last = step >= last_step_;
  if (!decay_) return is_last ? std::optional(Ending{reason_at_last_step_, ""}) : std::nullopt;
  if (!awaited && decay_->is_complete()) return Ending{"decayed", ""};
  if (awaited && awaited->is_done && (!waits_for_probes_ || decay_->is_complete() || is_last)) {
    return Ending{"settled", ""};
  }
  if (!is_last) return std::nullopt;
  const std::string state =
      awaited ? fmt::format("the {} have not yet settled to", awaited->what)
              : fmt::format("the fields are still at {:.1e} of their peak, above", decay_->level());
  return Ending{reason_at_last_step_,
                fmt::format("after {} steps {} the tolerance of {:g}; `maxton resume` runs as long "
                            "again, or set time.max_duration, time.tolerance or a fixed "
                            "time.duration",
                            step, state, decay_->tolerance())};
}

Progress StopRule::progress(std::int64_t step, const std::optional<Awaited>& awaited) const {
  const auto share_of = [&](double steps) {
    return std::min(static_cast<double>(step) / steps, 1.0);
  };
  if (!decay_) return {step, share_of(static_cast<double>(last_step_)), ""};
  if (step < source_steps_) {
    return {step, share_of(static_cast<double>(expected_steps_)), "sources on"};
  }
  const bool knows_change = awaited && awaited->change < 1;
  const double level = knows_change ? awaited->change : decay_->level();
  // The decay so far, carried on at its mean rate.
  const double decayed = std::clamp(std::log(level) / std::log(decay_->tolerance()), 0.1, 1.0);
  const double end =
      static_cast<double>(source_steps_) + static_cast<double>(step - source_steps_ + 1) / decayed;
  const double earliest = decayed < 0.5 ? static_cast<double>(expected_steps_) : 0;
  return {step, share_of(std::clamp(end, earliest, static_cast<double>(last_step_))),
          knows_change
              ? fmt::format("{} within {:.0e}", awaited->what, std::max(level, decay_->tolerance()))
              : fmt::format("fields at {:.0e} of their peak", level)};
}

}  // namespace maxton::fdtd
