#include "solver/fdtd/monitors/watch.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <tuple>

namespace maxton::fdtd {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr std::size_t kMostSamples = 1 << 16;
/// A phasor under this share of the band's largest need only settle as if it were that large.
constexpr double kFaintest = 0.03;
/// Powers change by twice as much as fields.
constexpr double kOfPower = 2;

std::complex<double> dot(std::span<const std::complex<double>> a,
                         std::span<const std::complex<double>> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), std::complex<double>(), std::plus(),
                            [](auto x, auto y) { return x * std::conj(y); });
}

double size_of(std::span<const std::complex<double>> values) {
  return std::sqrt(dot(values, values).real());
}

/// A ringing mode adds a geometric series of gains. How many of the last are still to come?
double gains_to_come(std::span<const std::complex<double>> last,
                     std::span<const std::complex<double>> before, const Watch::Outlook& outlook) {
  // Away from a mode's own frequency its gains turn, and cancel.
  const std::complex ratio = dot(last, before) / dot(before, before).real();
  const double turning = 1 / std::abs(1.0 - ratio);
  const double lifetime = 2 * outlook.lifetime / static_cast<double>(outlook.length);
  const double hidden = outlook.lifetime > 0 ? std::fmax(turning, lifetime) : HUGE_VAL;
  if (!outlook.has_decayed) return hidden;
  // A fade that starts now takes in the next two gains.
  constexpr double kFewest = 0.25;
  const double fall = std::fmin(size_of(last) / size_of(before), 1);
  return std::fmin(hidden, std::max(std::pow(fall, 3) * turning, kFewest));
}

}  // namespace

double fade(std::int64_t sample, std::int64_t length) {
  if (sample < 0) return 1;
  if (sample >= length) return 0;
  // Its slope is the sixth power of a sine.
  const double angle = kTurn * (static_cast<double>(sample) + 0.5) / static_cast<double>(length);
  return 1 -
         (angle - 1.5 * std::sin(angle) + 0.3 * std::sin(2 * angle) - std::sin(3 * angle) / 30) /
             kTurn;
}

Watch::Watch(int values, std::vector<Frequency> frequencies)
    : values_(values),
      frequencies_(std::move(frequencies)),
      sums_(2 * values_ * frequencies_.size()) {}

std::int64_t Watch::longest_fade() const {
  return static_cast<std::int64_t>(std::min(history_.size() / values_, kMostSamples) / 2);
}

void Watch::take(std::span<const double> row, std::span<const std::complex<double>> turns) {
  if (history_.size() == (kMostSamples + kMostSamples / 4) * values_) {
    history_.erase(history_.begin(), history_.end() - std::ptrdiff_t(kMostSamples * values_));
  }
  history_.insert(history_.end(), row.begin(), row.end());
  double* sum = sums_.data();
  for (const std::complex<double>& turn : turns) {
    for (const double factor : {turn.real(), turn.imag()}) {
      for (const double value : row) *sum++ += factor * value;
    }
  }
}

Watch::Vector Watch::gain(std::span<const double> window, std::int64_t back,
                          double turns_per_sample) const {
  const std::complex step = std::polar(1.0, kTurn * turns_per_sample);
  std::complex turn = std::polar(1.0, -kTurn * turns_per_sample * static_cast<double>(back));
  const double* value = history_.data() + history_.size() - (window.size() + back) * values_;
  Vector sums(values_);
  for (const double weight : window) {
    const std::complex factor = weight * turn;
    for (std::complex<double>& sum : sums) sum += factor * *value++;
    turn *= step;
  }
  return sums;
}

double Watch::size_of_phasors(std::size_t frequency) const {
  const std::span sums = std::span(sums_).subspan(2 * values_ * frequency, 2 * values_);
  return frequencies_[frequency].scale *
         std::sqrt(std::inner_product(sums.begin(), sums.end(), sums.begin(), 0.0));
}

double Watch::hiss(std::span<const double> window, std::int64_t hop) const {
  constexpr int kTones = 16;
  /// Under this, a window spreads true ringing over too many of the tones.
  constexpr std::int64_t kShortestHop = 12;
  /// Noise is seldom this many times its lower quartile.
  constexpr double kScatter = 6;
  if (hop < kShortestHop) return 0;
  const auto quartile = [&](std::int64_t back) {
    std::array<double, kTones> sizes{};
    for (int i = 0; i < kTones; ++i) sizes[i] = size_of(gain(window, back, (i + 0.5) / kTones / 2));
    std::ranges::nth_element(sizes, sizes.begin() + kTones / 4);
    return sizes[kTones / 4];
  };
  const double now = quartile(0);
  return 2 * now > quartile(hop) ? kScatter * now : 0;
}

double Watch::change(const Outlook& outlook, double enough) {
  const std::int64_t hop = outlook.length / 2;
  std::vector<double> window(outlook.length + hop);
  for (std::int64_t i = 0; i < std::ssize(window); ++i) {
    window[i] = fade(i - hop, outlook.length) - fade(i, outlook.length);
  }
  double largest = 0;
  double least_scale = HUGE_VAL;
  for (std::size_t i = 0; i < frequencies_.size(); ++i) {
    largest = std::fmax(largest, size_of_phasors(i));
    least_scale = std::fmin(least_scale, frequencies_[i].scale);
  }
  double noise = std::sqrt(values_) * std::max(outlook.phasor_noise / least_scale,
                                               outlook.sample_noise * std::sqrt(hop));
  if (outlook.has_decayed) noise = std::max(noise, hiss(window, hop));

  double most = 0;
  const std::size_t first = worst_;
  for (std::size_t done = 0; done < frequencies_.size() && most <= enough; ++done) {
    const std::size_t i = (first + done) % frequencies_.size();
    const auto [turns_per_sample, scale, share] = frequencies_[i];
    if (std::isnan(scale)) continue;
    const Vector last = gain(window, 0, turns_per_sample);
    const double size = size_of(last);
    if (size <= noise) continue;
    const double gains = gains_to_come(last, gain(window, hop, turns_per_sample), outlook);
    const double change = kOfPower * gains * size * scale /
                          (share * std::max(size_of_phasors(i), kFaintest * largest));
    if (change > most) std::tie(most, worst_) = std::pair(change, i);
  }
  return most;
}

void Watch::transfer(Archive& archive, const std::string& name) {
  archive.list(name + "/history", history_);
  archive.list(name + "/sums", sums_);
}

}  // namespace maxton::fdtd
