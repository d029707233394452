#pragma once

#include <optional>
#include <string>

#include "solver/fdtd/scene/sources.hpp"
#include "solver/fdtd/sources/drive_signal.hpp"
#include "solver/fdtd/sources/pulse.hpp"

namespace maxton::fdtd {

/// What the sources that share a waveform ask of it.
struct Demands {
  /// The frequencies that results are taken at.
  Band band;
  Limits limits;
  /// It must have nothing at or under the floor. Only then can a filter turn its phase.
  bool one_sided = false;
  /// The first source's phase, and whether others differ from it by more than a sign.
  double phase = 0;
  bool phased = false;
  /// Whether the run waits for the fields to decay.
  bool must_decay = false;
  /// The time by which the signals will be put off. A continuous one keeps its phase despite that.
  double delay = 0;
  /// The first source's dotted key.
  std::string key;
};

/// A waveform on a run's steps. Step n stands for the time (n + ½) Δt, when E is driven.
class Excitation {
 public:
  /// Sets one phasor for each signal that is wanted.
  using Transfer = std::function<void(double frequency, std::span<std::complex<double>> phasors)>;

  /// Throws SceneError if the waveform cannot meet the demands.
  Excitation(const Waveform& waveform, Demands demands, double time_step);

  [[nodiscard]] const Band& band() const { return demands_.band; }
  [[nodiscard]] double time_step() const { return time_step_; }
  /// The waveform's peak. Signals are divided by it.
  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] bool ends() const { return carrier_ == 0; }
  [[nodiscard]] double lowest_frequency() const { return lowest_; }
  [[nodiscard]] double highest_frequency() const { return highest_; }
  /// The highest that respond() lets through.
  [[nodiscard]] double highest_filtered() const {
    return std::min(highest_, demands_.limits.ceiling);
  }
  /// ∫ w(t) exp(iωt) dt of a signal with phase 0; of its start, if it is continuous.
  [[nodiscard]] std::complex<double> spectrum(double frequency) const;
  /// Its size at a frequency over its largest.
  [[nodiscard]] double strength(double frequency) const {
    return std::abs(spectrum(frequency)) / peak_spectrum_;
  }
  /// The factor that takes a phasor to the time n Δt, when H is driven.
  [[nodiscard]] std::complex<double> half_step_early(double frequency) const;

  /// The waveform itself, with a phase; for H if `early`.
  [[nodiscard]] DriveSignal signal(double phase, bool early) const;
  /// The signals whose spectra are spectrum() times a transfer's phasors, for as long as they
  /// ring. `reach` bounds its delays, in seconds. With `analytic`, each is followed by its
  /// imaginary part. Throws SceneError if they ring for too long.
  [[nodiscard]] std::vector<DriveSignal> respond(std::size_t count, const Transfer& transfer,
                                                 double reach, bool analytic) const;

 private:
  void take(const Pulsed& pulsed);
  void take(const Continuous& continuous);
  void take(const Sampled& sampled);
  void sample(double duration);
  [[nodiscard]] double passed(double frequency) const;
  [[nodiscard]] std::vector<std::vector<std::complex<double>>> filtered(std::size_t count,
                                                                        const Transfer& transfer,
                                                                        std::size_t size) const;

  Demands demands_;
  double time_step_;
  /// The mean over a step that starts at so many steps, with a phase. For a continuous waveform,
  /// what each stride adds to its amplitude.
  std::function<double(double start, double phase)> value_;
  /// The phase that `samples_` have.
  double phase_ = 0;
  double scale_ = 1;
  /// The frequency of a continuous waveform.
  double carrier_ = 0;
  double lowest_ = 0;
  double highest_ = 0;
  /// Whether even a dipole must leave out what the grid cannot carry.
  bool is_too_sharp_ = false;
  double peak_spectrum_ = 0;
  std::int64_t steps_ = 0;
  std::int64_t stride_ = 1;
  std::vector<double> samples_;
};

}  // namespace maxton::fdtd
