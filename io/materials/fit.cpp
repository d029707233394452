#include "io/materials/fit.hpp"

#include <algorithm>

#include "io/materials/line_search.hpp"

namespace maxton::io {
namespace {

using fdtd::Band;
using fdtd::Material;

/// A loss tangent that single precision could not step.
constexpr double kTransparent = 1e-6;
/// Keeps a zero of the permittivity from taking all the weight.
constexpr double kLeastSize = 1e-3;
/// Worth a few more poles, or sharper ones, to get under.
constexpr double kGoodError = 0.018;

struct Style {
  int samples = 0;
  int most_poles = 0;
  /// A pole must lower misfit + tolerance by the share `price`.
  double tolerance = 0;
  double price = 0;
  /// A relative error in a small loss counts for this much of one in the permittivity.
  double loss_weight = 0;
  /// A loss tangent too small to be worth a pole.
  double faint_loss = 0;
  /// Whether lines keep clear of the sources' pulse, or only of the band.
  bool quiet = false;
  double least_width = 0;
  bool passive = true;
};

constexpr Style kCalm{128, 10, 0.008, 0.12, 0.06, 5e-5, true, 0.01};
constexpr Style kSharp{192, 10, 0.008, 0.12, 0.015, 5e-5, false, 0.003};
constexpr Style kClose{512, 20, 0.001, 0.04, 0.06, 1e-6, false, 0.003, false};

double frequency_at(const Band& band, int sample, int samples) {
  return std::min(band.high, band.low * std::pow(band.high / band.low, (sample + 0.5) / samples));
}

double size_of(std::complex<double> permittivity) {
  return std::max(std::abs(permittivity), kLeastSize);
}

class Fitter {
 public:
  Fitter(const Permittivity& data, const Band& band, const Style& style)
      : data_(data), band_(band), style_(style), unit_(std::sqrt(band.low * band.high)) {
    sample();
    const double low = band.low / unit_;
    const double high = band.high / unit_;
    limits_.causal = style.passive;
    limits_.low = low;
    limits_.high = high;
    limits_.quiet_below = low / (style.quiet ? 3 : 1.05);
    limits_.quiet_above = style.quiet ? std::max(1.3 * high, 0.8 * (low + high)) : 1.05 * high;
    // A narrower line could hide between two samples.
    limits_.least_width = std::max(style.least_width, 1.5 * std::log(high / low) / style.samples);
  }

  [[nodiscard]] Material best() const {
    PoleSum sum(target_);
    Material best;
    double least = HUGE_VAL;
    for (int poles = 0, misses = 0;; ++poles) {
      Material material = sum.material(unit_);
      material.fit_error = fit_error(material, data_, band_);
      const double score = score_of(std::sqrt(sum.misfit()), std::ssize(material.poles)) +
                           (*material.fit_error > kGoodError ? 3 * style_.price : 0);
      misses = score < least ? 0 : misses + 1;
      if (misses == 0) {
        least = score;
        best = std::move(material);
      }
      if (poles == style_.most_poles || misses == 3 || score_of(0, poles + 1) >= least) return best;
      sum = add_best_line(sum, limits_);
    }
  }

 private:
  [[nodiscard]] double score_of(double misfit, std::ptrdiff_t poles) const {
    return std::log(misfit + style_.tolerance) + style_.price * static_cast<double>(poles);
  }

  void sample() {
    const int count = style_.samples;
    target_.passive = style_.passive;
    Eigen::ArrayXd size(count);
    Eigen::ArrayXd real(count);
    Eigen::ArrayXd loss(count);
    target_.frequency.resize(count);
    for (int i = 0; i < count; ++i) {
      const double frequency = frequency_at(band_, i, count);
      const std::complex value = data_(frequency);
      target_.frequency[i] = frequency / unit_;
      size[i] = size_of(value);
      real[i] = value.real() - 1;
      loss[i] = std::max(value.imag(), 0.0);
    }
    limits_.transparent = (loss / size).maxCoeff() < kTransparent;
    if (limits_.transparent) loss.setZero();
    // So little does not show in the band, yet ends the ringing outside it.
    limits_.least_loss = std::min(0.3 * (loss / size).minCoeff(), 0.02);
    // No passive model can follow a loss down by many orders of magnitude.
    const double faint = style_.faint_loss + 0.08 * std::sqrt((loss / size).square().mean());
    target_.weight.resize(2L * count);
    target_.weight << 1 / size, (1 / size).max(style_.loss_weight / (loss + faint * size));
    target_.weight /= std::sqrt(count);
    target_.value.resize(2L * count);
    target_.value << real, loss;
    target_.value.array() *= target_.weight;
  }

  const Permittivity& data_;
  const Band& band_;
  Style style_;
  double unit_;
  Target target_;
  Limits limits_;
};

}  // namespace

Material fit_poles(const Permittivity& data, const Band& band, Purpose purpose) {
  if (purpose == Purpose::storing) return Fitter(data, band, kClose).best();
  constexpr double kSmallError = 0.004;
  Material calm = Fitter(data, band, kCalm).best();
  const double error = calm.fit_error.value_or(0);
  if (error <= kSmallError) return calm;
  Material sharp = Fitter(data, band, kSharp).best();
  // It may ring for longer, and follow a small loss less well, so it has to be much better.
  const double needed = error > kGoodError ? std::max(0.8 * error, kGoodError) : 0.3 * error;
  return sharp.fit_error < needed ? sharp : calm;
}

double fit_error(const Material& material, const Permittivity& data, const Band& band) {
  constexpr int kSamples = 2000;
  double sum = 0;
  for (int i = 0; i < kSamples; ++i) {
    const double frequency = frequency_at(band, i, kSamples);
    const std::complex value = data(frequency);
    sum += std::norm((material.permittivity_at(frequency, 0) - value) / size_of(value));
  }
  return std::sqrt(sum / kSamples);
}

}  // namespace maxton::io
