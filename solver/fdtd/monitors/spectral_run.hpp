#pragma once

#include "solver/fdtd/monitors/spectral_plan.hpp"

namespace maxton::fdtd {

struct Problem;

/// Samples the fields for a problem's spectral monitors, and makes their tables.
class SpectralRun {
 public:
  /// Keeps a reference to the problem.
  SpectralRun(const Problem& problem, const IndexBox& owned, const FieldParts& fields,
              Device device, const Ranks& ranks);

  /// The first step past `step` at which sample() is due; beyond any run if there is no monitor.
  [[nodiscard]] std::int64_t next_sample(std::int64_t step) const;
  void sample(std::int64_t step, const FieldParts& fields);
  void transfer(Archive& archive);
  /// Only their names, at step 0.
  [[nodiscard]] std::vector<Table> tables(std::int64_t step);

 private:
  void visit_phasors(const SpectralPlan::Entry& entry,
                     const std::function<void(const Phasors&)>& visit);

  const Problem& problem_;
  const SpectralPlan& plan_;
  const std::vector<double>& frequencies_;
  /// What makes a sum the phasor of a stored value, for each frequency.
  std::vector<std::complex<double>> scales_;
  FourierSums sums_;
};

}  // namespace maxton::fdtd
