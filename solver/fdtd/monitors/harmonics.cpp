#include "solver/fdtd/monitors/harmonics.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>

#include "solver/fdtd/monitors/pencil.hpp"

namespace maxton::fdtd {
namespace {

using Complex = std::complex<double>;

constexpr double kTurn = 2 * std::numbers::pi;
/// A Kaiser window for 140 dB: its shape, and its length times the width of its flank.
constexpr double kKaiserShape = 14.5;
constexpr double kKaiserLength = 9.2;
/// Of the signals' peak. Anything weaker may be what the filter lets through from elsewhere.
constexpr double kLeastAmplitude = 1e-6;
/// Of a line's width, or of a tenth of the record's resolution if that is more.
constexpr double kMostError = 0.02;
/// A strong line may be this far off, of the same measure. It is then the sum of several
/// that cannot be told apart, as are a plasmon's on a grid, and to leave it out would mislead more.
constexpr double kMostBlur = 0.5;
constexpr int kMostHalvings = 3;

/// Moves a band down to frequency 0, removes the rest, and keeps only as many samples as it needs.
/// Each exponential stays one. Frequencies are in turns a sample.
class Tuner {
 public:
  Tuner(double center, double width, std::size_t samples) : center_(center) {
    // A short record can be fitted whole, and a filter would outlast its broadest lines.
    constexpr std::size_t kShortRecord = 300;
    if (samples <= kShortRecord) return;
    // The filter uses up its own length of the record.
    const double flank = std::max(width, 4 * kKaiserLength / static_cast<double>(samples));
    stride_ = std::max<std::size_t>(1, static_cast<std::size_t>(1 / (width + flank)));
    if (stride_ == 1) return;
    const double half = std::ceil(kKaiserLength / flank / 2);
    taps_.resize(2 * static_cast<std::size_t>(half) + 1);
    for (std::size_t i = 0; i < taps_.size(); ++i) {
      const double offset = static_cast<double>(i) - half;
      const double phase = std::numbers::pi * (width + flank) * offset;
      taps_[i] = (offset == 0 ? 1 : std::sin(phase) / phase) *
                 std::cyl_bessel_i(0, kKaiserShape * std::sqrt(1 - std::pow(offset / half, 2)));
    }
    const double sum = std::accumulate(taps_.begin(), taps_.end(), 0.0);
    for (double& tap : taps_) tap /= sum;
  }

  [[nodiscard]] std::vector<Signal> tune(std::span<const Signal> signals, double scale) const {
    Signal carrier(signals.front().size());
    for (std::size_t n = 0; n < carrier.size(); ++n) {
      carrier[n] = std::polar(scale, kTurn * center_ * static_cast<double>(n));
    }
    std::vector<Signal> tuned;
    Signal mixed(carrier.size());
    for (const Signal& signal : signals) {
      std::ranges::transform(signal, carrier, mixed.begin(), std::multiplies());
      Signal& kept = tuned.emplace_back();
      for (std::size_t n = 0; n + taps_.size() <= mixed.size(); n += stride_) {
        kept.push_back(std::transform_reduce(taps_.begin(), taps_.end(), &mixed[n], Complex()));
      }
    }
    return tuned;
  }

  /// What a term of the tuned signals was before.
  [[nodiscard]] Harmonic undo(const Exponential& term, double scale) const {
    const auto stride = static_cast<double>(stride_);
    const Complex rate = term.rate / stride;
    const Complex factor = std::exp(rate);
    const Complex gain =
        std::accumulate(taps_.rbegin(), taps_.rend(), Complex(),
                        [&](Complex sum, double tap) { return sum * factor + tap; });
    Harmonic harmonic{.frequency = center_ - rate.imag() / kTurn,
                      .decay_rate = -rate.real(),
                      .amplitudes = term.amplitudes,
                      .error = term.error / stride / kTurn};
    for (Complex& amplitude : harmonic.amplitudes) amplitude /= gain * scale;
    return harmonic;
  }

 private:
  double center_;
  std::size_t stride_ = 1;
  std::vector<double> taps_{1};
};

double peak_of(const Signal& signal) {
  double peak = 0;
  for (const Complex value : signal) peak = std::max(peak, std::norm(value));
  return std::sqrt(peak);
}

/// Raises each term's error to its distance from the nearest term of another fit.
void compare(Pencil& pencil, const Pencil& other) {
  for (Exponential& term : pencil.terms) {
    double distance = HUGE_VAL;
    for (const Exponential& twin : other.terms)
      distance = std::min(distance, std::abs(twin.rate - term.rate));
    term.error = std::max(term.error, distance);
  }
}

/// Works in samples, not seconds.
class Search {
 public:
  Search(std::span<const Signal> signals, double peak, double bandwidth)
      : signals_(signals), scale_(1 / peak), bandwidth_(bandwidth) {}

  /// Looks at `width` round the middle of the band. Where that holds too much, also at its halves.
  void look(double low, double high, double width, int halvings) {
    const Tuner tuner((low + high) / 2, width, signals_.front().size());
    std::vector<Signal> tuned = tuner.tune(signals_, scale_);
    Pencil pencil = solve_pencil(tuned, 0);
    // Terms that only mimic noise, or a tail that is no exponential, move when either end does.
    if (!pencil.terms.empty()) compare(pencil, solve_pencil(tuned, 3));
    for (Signal& signal : tuned) signal.resize(signal.size() - signal.size() / 5);
    if (!pencil.terms.empty()) compare(pencil, solve_pencil(tuned, 0));
    for (const Exponential& term : pencil.terms) {
      if (peak_of(term.amplitudes) < kLeastAmplitude) continue;
      Harmonic harmonic = tuner.undo(term, scale_);
      if (harmonic.frequency < low || harmonic.frequency > high) continue;
      offer(harmonic, halvings, pencil.crowded);
    }
    if (!pencil.crowded || halvings == kMostHalvings) return;
    // Off the middle, where users put their mode.
    const double cut = std::lerp(low, high, 0.4817);
    look(low, cut, cut - low, halvings + 1);
    look(cut, high, high - cut, halvings + 1);
  }

  [[nodiscard]] std::vector<Harmonic> found() const {
    std::vector<Harmonic> harmonics;
    harmonics.reserve(finds_.size());
    for (const Find& find : finds_) harmonics.push_back(find.harmonic);
    std::ranges::sort(harmonics, {}, &Harmonic::frequency);
    return harmonics;
  }

 private:
  struct Find {
    Harmonic harmonic;
    int halvings = 0;
  };

  void offer(Harmonic harmonic, int halvings, bool crowded) {
    // Growth can only be error.
    harmonic.error = std::max(harmonic.error, -harmonic.decay_rate / kTurn);
    if (harmonic.decay_rate < 3 * kTurn * harmonic.error &&
        harmonic.decay_rate < kTurn * resolution()) {
      harmonic.decay_rate = 0;
    }
    const double width = harmonic.decay_rate / kTurn;
    const bool sure = harmonic.error <= kMostError * std::max(width, resolution() / 10);
    if (!sure && (crowded || !is_strong_blur(harmonic, width))) return;
    const double reach = std::max(width, resolution()) / 5;
    // A narrower look knows better than a crowded one.
    std::erase_if(finds_, [&](const Find& find) {
      return find.halvings < halvings &&
             std::abs(find.harmonic.frequency - harmonic.frequency) < reach &&
             std::abs(find.harmonic.decay_rate - harmonic.decay_rate) < reach * kTurn;
    });
    finds_.push_back({std::move(harmonic), halvings});
  }

  /// Terms that mimic a passing pulse are as broad as the band, or huge and cancel.
  [[nodiscard]] bool is_strong_blur(const Harmonic& harmonic, double width) const {
    constexpr double kLeastShare = 0.02;
    constexpr double kBroadest = 0.2;
    const double share = scale_ * peak_of(harmonic.amplitudes);
    return share >= kLeastShare && share <= 1 && width <= kBroadest * bandwidth_ &&
           harmonic.error <= kMostBlur * std::max(width, resolution() / 10);
  }

  [[nodiscard]] double resolution() const {
    return 1 / static_cast<double>(signals_.front().size());
  }

  std::span<const Signal> signals_;
  double scale_;
  double bandwidth_;
  std::vector<Find> finds_;
};

}  // namespace

std::vector<Harmonic> find_harmonics(std::span<const Signal> signals, double interval,
                                     const Band& band) {
  double peak = 0;
  for (const Signal& signal : signals) peak = std::max(peak, peak_of(signal));
  if (peak == 0 || !std::isfinite(peak)) return {};
  const double margin = band.low == band.high ? 0.1 : 0;
  const double low = band.low * interval * (1 - margin);
  const double high = band.high * interval * (1 + margin);

  Search search(signals, peak, high - low);
  // A narrower filter would outlast the broadest lines.
  search.look(low, high, std::max(high - low, 0.3 * (low + high)), 0);
  std::vector<Harmonic> harmonics = search.found();
  for (Harmonic& harmonic : harmonics) {
    harmonic.frequency /= interval;
    harmonic.decay_rate /= interval;
    harmonic.error /= interval;
  }
  return harmonics;
}

}  // namespace maxton::fdtd
