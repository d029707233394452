#pragma once

#include "solver/core/ranks.hpp"
#include "solver/fdtd/monitors/awaited.hpp"
#include "solver/fdtd/monitors/spectral_plan.hpp"
#include "solver/fdtd/monitors/watch.hpp"

namespace maxton::fdtd {

struct Problem;

/// Decides when the Fourier sums may end. They then fade out, because a sudden end would let
/// static fields, and ringing outside the band, ripple through the spectra.
class Settling {
 public:
  /// `scales` make each frequency's sums phasors.
  Settling(const Problem& problem, std::span<const std::complex<double>> scales,
           const IndexBox& owned, const FieldParts& fields, Device device, Ranks ranks);

  /// Of the sample at a step.
  [[nodiscard]] double weight(std::int64_t step) const;
  /// Collective.
  void take(const FieldParts& fields, std::span<const std::complex<double>> turns);
  void look(const Look& look);
  [[nodiscard]] Awaited state(std::int64_t step) const;
  void transfer(Archive& archive);

 private:
  std::vector<std::int64_t> choose_values(const Problem& problem,
                                          std::span<const std::complex<double>> scales,
                                          const IndexBox& owned, const FieldParts& fields);
  [[nodiscard]] double change_with(const Watch::Outlook& outlook);

  Ranks ranks_;
  int stride_;
  double tolerance_;
  /// In samples.
  double crossing_;
  double source_samples_;
  std::vector<Watch> watches_;
  /// Where each one's values start in a row, and where the last one's end.
  std::vector<std::size_t> starts_;
  Sampler sampler_;
  Buffer<double> row_;

  std::int64_t next_check_ = 0;
  /// In samples; the length is 0 until the spectra have settled.
  std::int64_t fade_start_ = 0;
  std::int64_t fade_length_ = 0;
  double change_ = 1;
};

}  // namespace maxton::fdtd
