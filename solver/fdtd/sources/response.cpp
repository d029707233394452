// Excitation::respond: from phasors at each frequency to signals in time.

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "solver/core/errors.hpp"
#include "solver/fdtd/sources/excitation.hpp"
#include "solver/fdtd/sources/fourier.hpp"

namespace maxton::fdtd {
namespace {

using Complex = std::complex<double>;

/// Shares of the signals' peak: where they are cut off, and where they may be if memory ends first.
constexpr double kQuiet = 1e-6;
constexpr double kQuietEnough = 1e-4;
constexpr std::size_t kMostValues = std::size_t{1} << 25;
constexpr std::size_t kLongestWindow = std::size_t{1} << 23;
constexpr std::int64_t kLongestStride = 1 << 20;

/// A window's first quarter is before time 0. Its outer eighths must be quiet.
constexpr std::size_t time_zero(std::size_t size) { return size / 4; }

/// The largest of the signals at each sample, over the largest of all.
std::vector<double> envelope(const std::vector<std::vector<Complex>>& signals, bool analytic) {
  std::vector<double> levels(signals.front().size());
  for (const std::vector<Complex>& signal : signals) {
    for (std::size_t n = 0; n < levels.size(); ++n) {
      const double imaginary = analytic ? std::abs(signal[n].imag()) : 0;
      levels[n] = std::max({levels[n], std::abs(signal[n].real()), imaginary});
    }
  }
  const double peak = std::ranges::max(levels);
  for (double& level : levels) level = peak > 0 ? level / peak : 0;
  return levels;
}

double level_at_ends(std::span<const double> levels) {
  return std::max(std::ranges::max(levels.first(levels.size() / 8)),
                  std::ranges::max(levels.last(levels.size() / 8)));
}

}  // namespace

/// Waves too short for the grid would linger where they are made.
double Excitation::passed(double frequency) const {
  constexpr double kUntouchedShare = 0.6;
  constexpr double kHalfEdge = 3.5;
  const double to = demands_.limits.ceiling;
  const double from = std::max(band().high, kUntouchedShare * to);
  return std::erfc(kHalfEdge * (2 * frequency - from - to) / (to - from)) / 2;
}

std::vector<std::vector<Complex>> Excitation::filtered(std::size_t count, const Transfer& transfer,
                                                       std::size_t size) const {
  HalfBinTransform transform(size);
  std::vector<double> window(time_zero(size));
  window.insert(window.end(), samples_.begin(), samples_.end());
  const std::vector<Complex> bins = transform.spectrum(window);
  const double spacing =
      1 / (time_step_ * static_cast<double>(stride_) * static_cast<double>(size));

  std::vector<std::vector<Complex>> signals(count);
  std::vector<Complex> phasors(count);
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    const double frequency = (static_cast<double>(bin) + 0.5) * spacing;
    if (frequency > highest_filtered()) break;
    const bool is_used = frequency > std::max(lowest_, demands_.limits.floor);
    if (is_used) transfer(frequency, phasors);
    const Complex factor = bins[bin] * std::polar(is_used ? passed(frequency) : 0, -phase_);
    for (std::size_t i = 0; i < count; ++i) signals[i].push_back(factor * phasors[i]);
  }
  for (std::vector<Complex>& signal : signals) signal = transform.analytic(signal);
  return signals;
}

std::vector<DriveSignal> Excitation::respond(std::size_t count, const Transfer& transfer,
                                             double reach, bool analytic) const {
  if (count == 0) return {};
  const double interval = static_cast<double>(stride_) * time_step_;
  const auto fits = [&](std::size_t size) {
    return size <= kLongestWindow && size * count <= kMostValues && stride_ <= kLongestStride;
  };
  // An echo must not be able to skip the quiet ends.
  const auto delay = static_cast<std::size_t>(std::min(reach / interval, 1.0 * kLongestWindow));
  std::size_t size = std::bit_ceil(std::max(8 * (delay + 8), 8 * (samples_.size() + delay) / 5));
  std::vector<std::vector<Complex>> responses;
  std::vector<double> levels;
  double rest = 1;
  for (; rest > kQuiet && fits(size); size *= 2) {
    responses.clear();
    responses = filtered(count, transfer, size);
    levels = envelope(responses, analytic || !ends());
    rest = level_at_ends(levels);
  }
  if (!(rest <= kQuietEnough)) {
    throw SceneError(
        demands_.key,
        fmt::format("its incident field would last over {:.3g} steps, which is more than can be "
                    "stored; narrow the spectrum, shorten the waveform, or give some loss to "
                    "layers that ring",
                    static_cast<double>(size) * static_cast<double>(stride_) / 4));
  }

  // Cut off at one time, they leave behind no more than the field is then.
  const auto is_loud = [&](double level) { return level > std::max(kQuiet, rest); };
  const auto first = std::ranges::find_if(levels, is_loud) - levels.begin();
  const auto end =
      std::max(levels.rend() - std::find_if(levels.rbegin(), levels.rend(), is_loud), first);
  const Upsampler upsampler(stride_);
  const double turn = 2 * std::numbers::pi * carrier_ * interval;
  std::vector<DriveSignal> signals;
  for (std::vector<Complex>& response : responses) {
    for (const Complex part : {Complex(1, 0), Complex(0, -1)}) {
      if (part.real() == 0 && !analytic) break;
      Samples samples{first - static_cast<std::int64_t>(time_zero(levels.size())), {}, 0, turn};
      const Complex kept = ends() ? 0 : std::polar(1.0, -turn);
      for (auto n = first; n < end; ++n) {
        samples.tail = kept * samples.tail + part * response[n];
        samples.values.push_back(samples.tail.real());
      }
      signals.push_back(upsampler(std::move(samples)));
    }
    response = {};
  }
  return signals;
}

}  // namespace maxton::fdtd
