#include "solver/fdtd/sources/excitation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <ranges>

#include "solver/core/errors.hpp"
#include "solver/fdtd/sources/fourier.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kTwoPi = 2 * std::numbers::pi;
constexpr double kMostSamples = 1 << 22;
/// Past this, the times are surely in another unit.
constexpr double kMostSampledSteps = 1e10;
/// Half of a Gaussian's extent, in standard deviations.
constexpr double kHalfExtent = 5.5;
/// Shares of a user's spectrum's peak: what does not count, and what a floor may cut off.
constexpr double kNegligible = 1e-5;
constexpr double kMostUnderFloor = 1e-4;
/// More than this would linger where waves are too short for the grid.
constexpr double kMostAtCeiling = 2e-5;

/// Hermite's cubic, with each slope from the parabola through three samples.
double interpolated(const Sampled& sampled, double time) {
  const auto& [times, values] = sampled;
  if (time < times.front() || time >= times.back()) return 0;
  const auto gap = [&](std::size_t i) { return times[i + 1] - times[i]; };
  const auto chord = [&](std::size_t i) { return (values[i + 1] - values[i]) / gap(i); };
  const auto slope = [&](std::size_t i) {
    if (i == 0 || i + 1 == times.size()) return chord(i == 0 ? 0 : i - 1);
    return std::lerp(chord(i - 1), chord(i), gap(i - 1) / (gap(i - 1) + gap(i)));
  };
  const std::size_t i = std::ranges::upper_bound(times, time) - times.begin() - 1;
  const double t = (time - times[i]) / gap(i);
  const double bend = (1 - t) * (slope(i) - chord(i)) - t * (slope(i + 1) - chord(i));
  return std::lerp(values[i], values[i + 1], t) + t * (1 - t) * gap(i) * bend;
}

/// The sizes of a spectrum, `spacing` Hz apart from half of that on.
struct Sizes {
  std::vector<double> values;
  double spacing = 0;
};

Sizes spectrum_of(const std::vector<double>& samples, double interval) {
  const std::size_t size = std::bit_ceil(2 * samples.size());
  Sizes sizes{{}, 1 / (interval * static_cast<double>(size))};
  for (const std::complex<double>& bin : HalfBinTransform(size).spectrum(samples)) {
    sizes.values.push_back(std::abs(bin) * interval);
  }
  return sizes;
}

}  // namespace

Excitation::Excitation(const Waveform& waveform, Demands demands, double time_step)
    : demands_(std::move(demands)), time_step_(time_step) {
  std::visit([&](const auto& each) { take(each); }, waveform);
}

void Excitation::take(const Pulsed& /*pulsed*/) {
  const Pulse pulse =
      demands_.one_sided ? Pulse(band(), demands_.limits) : Pulse(band(), demands_.phased);
  value_ = [pulse, step = time_step_](double start, double phase) {
    return pulse.current(start * step, (start + 1) * step, phase);
  };
  // A short pulse reaches into negative frequencies, which a phase turns the other way.
  phase_ = demands_.one_sided ? 0 : demands_.phase;
  lowest_ = pulse.lowest_frequency();
  highest_ = pulse.highest_frequency();
  sample(pulse.duration());
}

void Excitation::take(const Continuous& continuous) {
  carrier_ = continuous.frequency;
  demands_.band = {carrier_, carrier_};
  const double width = std::max(1 / (kTwoPi * edge_within(band(), demands_.limits)),
                                continuous.rise.value_or(0) / (2 * kHalfExtent));
  lowest_ = std::max(carrier_ - kHalfExtent / (kTwoPi * width), 0.0);
  highest_ = carrier_ + kHalfExtent / (kTwoPi * width);
  value_ = [width, carrier = carrier_, delay = demands_.delay, step = time_step_](double start,
                                                                                  double phase) {
    const double time = (start + 0.5) * step;
    return std::exp(-std::pow(time / width - kHalfExtent, 2) / 2) *
           std::cos(kTwoPi * carrier * (time + delay) - phase) * step / (width * std::sqrt(kTwoPi));
  };
  sample(2 * kHalfExtent * width);
}

void Excitation::take(const Sampled& sampled) {
  const std::string key = demands_.key + ".file";
  scale_ = std::abs(std::ranges::max(sampled.values, {}, [](double v) { return std::abs(v); }));
  value_ = [kept = std::make_shared<const Sampled>(sampled), scale = scale_, step = time_step_](
               double start, double phase) {
    return std::cos(phase) * interpolated(*kept, (start + 0.5) * step) / scale;
  };
  const double steps = sampled.times.back() / time_step_;
  if (steps > kMostSampledSteps) {
    throw SceneError(key,
                     fmt::format("the waveform lasts {:.3g} s, which is {:.3g} steps; give its "
                                 "times in seconds, or set time_unit",
                                 sampled.times.back(), steps));
  }
  const double stride = std::ceil(steps / (kMostSamples / 2));
  std::vector<double> samples(static_cast<std::size_t>(steps / stride) + 1);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = value_(static_cast<double>(i) * stride, 0);
  }
  const auto [sizes, spacing] = spectrum_of(samples, stride * time_step_);
  const double peak = std::ranges::max(sizes);
  if (!(peak > 0)) {
    throw SceneError(key, fmt::format("the waveform is 0 at every step, and steps are {:.3g} s "
                                      "apart; give its times in seconds, or set time_unit",
                                      time_step_));
  }
  for (std::size_t bin = 0; bin < sizes.size(); ++bin) {
    const double from = static_cast<double>(bin) * spacing;
    if (sizes[bin] > kNegligible * peak) highest_ = from + spacing;
    if (from + spacing >= demands_.limits.ceiling && sizes[bin] > kMostAtCeiling * peak) {
      is_too_sharp_ = demands_.must_decay;
    }
    if (demands_.one_sided && from <= demands_.limits.floor &&
        sizes[bin] > kMostUnderFloor * peak) {
      throw SceneError(
          key, fmt::format("a phase, a circular polarization or a tilt across periodic sides needs "
                           "a waveform with nothing at or under {:.3g} Hz, and this one has {:.1e} "
                           "of its peak there; use a longer wave packet, or the default pulse",
                           demands_.limits.floor, sizes[bin] / peak));
    }
  }
  highest_ = std::max(highest_, band().high);
  sample(sampled.times.back());
}

void Excitation::sample(double duration) {
  constexpr double kRounding = 1e-6;
  constexpr double kFarBeyondAnyRun = 1e18;
  const double steps =
      std::clamp(std::ceil(duration / time_step_ - kRounding), 1.0, kFarBeyondAnyRun);
  const double stride = std::clamp(
      std::floor(1 / (Upsampler::kSamplesPerPeriod * highest_ * time_step_)), 1.0, steps);
  if (steps / stride > kMostSamples) {
    throw SceneError(demands_.key,
                     fmt::format("its waveform would last {:.3g} steps, and {:.3g} is the limit; "
                                 "shorten it, or narrow the spectrum",
                                 steps, stride * kMostSamples));
  }
  steps_ = static_cast<std::int64_t>(steps);
  stride_ = static_cast<std::int64_t>(stride);
  for (std::int64_t step = 0; step < steps_; step += stride_) {
    samples_.push_back(value_(static_cast<double>(step), phase_) * (ends() ? 1 : stride));
  }
  peak_spectrum_ = std::ranges::max(spectrum_of(samples_, stride * time_step_).values);
}

std::complex<double> Excitation::spectrum(double frequency) const {
  const double interval = static_cast<double>(stride_) * time_step_;
  const std::complex turn = std::polar(1.0, kTwoPi * frequency * interval);
  std::complex<double> sum;
  for (const auto& sample : samples_ | std::views::reverse) sum = sum * turn + sample;
  return sum * std::polar(interval, -phase_) * half_step_early(frequency);
}

std::complex<double> Excitation::half_step_early(double frequency) const {
  return std::polar(1.0, std::numbers::pi * frequency * time_step_);
}

DriveSignal Excitation::signal(double phase, bool early) const {
  const bool is_given = ends() && !is_too_sharp_ && (lowest_ > 0 || !demands_.one_sided);
  if (!is_given) {
    const auto turned = [&](double frequency, std::span<std::complex<double>> phasors) {
      phasors[0] = std::polar(1.0, phase) * (early ? half_step_early(frequency) : 1);
    };
    return std::move(respond(1, turned, 0, false).front());
  }
  return {0, steps_ + (early ? 1 : 0),
          [value = value_, phase, shift = early ? 0.5 : 0](std::int64_t step,
                                                           std::span<double> values) {
            for (double& each : values) each = value(static_cast<double>(step++) - shift, phase);
          }};
}

}  // namespace maxton::fdtd
