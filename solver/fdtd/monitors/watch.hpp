#pragma once

#include <complex>
#include <span>
#include <string>
#include <vector>

#include "solver/core/archive.hpp"

namespace maxton::fdtd {

/// The weight of a sample in a fade of `length` samples: 1 before it, and 0 after. It is so smooth
/// that a sum which ends with it hears nothing from more than a few turns a `length` away.
double fade(std::int64_t sample, std::int64_t length);

/// Keeps the samples of a few of a monitor's values, and forecasts from them how much its spectra
/// would still change if the sums ended now with a fade.
class Watch {
 public:
  struct Frequency {
    double turns_per_sample = 0;
    /// What makes a sum a phasor; NaN where nothing is reported.
    double scale = 0;
    double share_that_matters = 1;
  };

  /// What is known about the tail that is still to come.
  struct Outlook {
    /// Of the fade.
    std::int64_t length = 0;
    /// Whether the fields are all but gone, so that no strong resonance can be hiding.
    bool has_decayed = false;
    /// The samples for which a hidden one may ring otherwise; 0 if that cannot be judged yet.
    double lifetime = 0;
    /// What rounding alone does: to a phasor in the middle of the band, and to each new sample.
    double phasor_noise = 0;
    double sample_noise = 0;
  };

  Watch(int values, std::vector<Frequency> frequencies);

  /// The longest fade that the samples kept can judge.
  [[nodiscard]] std::int64_t longest_fade() const;
  /// `turns` is exp(iωt) at each frequency.
  void take(std::span<const double> row, std::span<const std::complex<double>> turns);
  /// The largest relative change at any frequency, or the first found that is above `enough`.
  [[nodiscard]] double change(const Outlook& outlook, double enough);
  void transfer(Archive& archive, const std::string& name);

 private:
  using Vector = std::vector<std::complex<double>>;

  /// What a faded sum gained over a window that ends `back` samples ago.
  [[nodiscard]] Vector gain(std::span<const double> window, std::int64_t back,
                            double turns_per_sample) const;
  /// The most that noise gains over a window, if it has stopped falling. Fine cells trap rounding
  /// errors of high frequency for good, and sampling spreads them evenly over all frequencies. To
  /// wait would only add more of them.
  [[nodiscard]] double hiss(std::span<const double> window, std::int64_t hop) const;
  [[nodiscard]] double size_of_phasors(std::size_t frequency) const;

  std::size_t values_;
  std::vector<Frequency> frequencies_;
  /// [sample][value], for the latest samples.
  std::vector<double> history_;
  /// [frequency][real, imaginary][value]
  std::vector<double> sums_;
  /// Where the last search ended, and so the best place to start the next.
  std::size_t worst_ = 0;
};

}  // namespace maxton::fdtd
