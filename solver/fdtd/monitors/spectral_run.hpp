#pragma once

#include "solver/fdtd/monitors/settling.hpp"

namespace maxton::fdtd {

/// Samples the fields for a problem's spectral monitors, and makes their tables.
class SpectralRun {
 public:
  /// Keeps a reference to the problem.
  SpectralRun(const Problem& problem, const IndexBox& owned, const FieldParts& fields,
              Device device, const Ranks& ranks);

  /// The first step past `step` at which sample() is due; beyond any run if there are no more.
  [[nodiscard]] std::int64_t next_sample(std::int64_t step) const;
  void sample(std::int64_t step, const FieldParts& fields);
  void look(const Look& look) {
    if (settling_) settling_->look(look);
  }
  /// None unless the run waits for spectra.
  [[nodiscard]] const std::optional<Settling>& settling() const { return settling_; }
  void transfer(Archive& archive);
  /// Only their names, at step 0.
  [[nodiscard]] std::vector<Table> tables(std::int64_t step);

 private:
  void visit_phasors(const SpectralPlan::Entry& entry,
                     const std::function<void(const Phasors&)>& visit);

  const Problem& problem_;
  const SpectralPlan& plan_;
  const std::vector<double>& frequencies_;
  /// What makes a sum the phasor of a stored value, for each frequency; NaN past a cut-off.
  std::vector<std::complex<double>> scales_;
  FourierSums sums_;
  std::optional<Settling> settling_;
};

}  // namespace maxton::fdtd
