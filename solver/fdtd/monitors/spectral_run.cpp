#include "solver/fdtd/monitors/spectral_run.hpp"

#include <limits>
#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/fdtd/problem.hpp"

namespace maxton::fdtd {
namespace {

/// exp(iωt)
std::complex<double> turn_of(double frequency, double time) {
  const double turns = frequency * time;
  return std::polar(1.0, 2 * std::numbers::pi * (turns - std::round(turns)));
}

std::vector<std::complex<double>> scales_of(const Problem& problem) {
  if (problem.spectra.entries().empty()) return {};
  const std::vector<double>& frequencies = problem.scene.band.points;
  const double interval = problem.spectra.stride() * problem.grid.time_step;
  std::vector<std::complex<double>> scales(frequencies.size());
#pragma omp parallel for
  for (std::size_t i = 0; i < scales.size(); ++i) {
    const auto reaches = [&](const IncidentWave& wave) { return wave.reaches(frequencies[i]); };
    scales[i] = std::ranges::all_of(problem.sources.plane_waves(), reaches)
                    ? interval / problem.sources.spectrum(frequencies[i])
                    : std::complex<double>(NAN, NAN);
  }
  return scales;
}

}  // namespace

SpectralRun::SpectralRun(const Problem& problem, const IndexBox& owned, const FieldParts& fields,
                         Device device, const Ranks& ranks)
    : problem_(problem),
      plan_(problem.spectra),
      frequencies_(problem.scene.band.points),
      scales_(scales_of(problem)),
      sums_(plan_.layout(), owned, fields, device, ranks) {
  if (plan_.entries().empty() || problem.stop_rule.has_fixed_length()) return;
  settling_.emplace(problem, scales_, owned, fields, device, ranks);
}

std::int64_t SpectralRun::next_sample(std::int64_t step) const {
  if (plan_.entries().empty() || (settling_ && settling_->state(step).is_done))
    return std::numeric_limits<std::int64_t>::max();
  return (step / plan_.stride() + 1) * plan_.stride();
}

void SpectralRun::sample(std::int64_t step, const FieldParts& fields) {
  const double time = static_cast<double>(step) * problem_.grid.time_step;
  std::vector<std::complex<double>> turns(frequencies_.size());
  std::ranges::transform(frequencies_, turns.begin(),
                         [&](double frequency) { return turn_of(frequency, time); });
  if (settling_) {
    settling_->take(fields, turns);
    const double weight = settling_->weight(step);
    for (std::complex<double>& turn : turns) turn *= weight;
  }
  sums_.add(fields, turns);
}

void SpectralRun::transfer(Archive& archive) {
  sums_.transfer(archive);
  if (settling_) settling_->transfer(archive);
}

void SpectralRun::visit_phasors(const SpectralPlan::Entry& entry,
                                const std::function<void(const Phasors&)>& visit) {
  const int at_once = plan_.frequencies_at_once(entry);
  const Range all{0, plan_.layout().frequencies};
  std::map<int, std::vector<double>> sums;
  for (const int patch : entry.sums) sums[patch];
  for (int first = 0; first < all.end; first += at_once) {
    const Range some = Range{first, first + at_once} & all;
    for (auto& [patch, values] : sums) sums_.read(patch, some, values);
#pragma omp parallel for schedule(dynamic)
    for (int i = some.begin; i < some.end; ++i) {
      const std::complex electric = scales_[i] * problem_.sources.field_unit();
      // The H that is sampled is half a step older than the E.
      const std::complex magnetic =
          electric / kVacuumImpedance * turn_of(frequencies_[i], -problem_.grid.time_step / 2);
      visit({i, frequencies_[i], [&](int number) {
               const FoldedPatch& patch = entry.patches[number];
               const std::span<const double> values = sums.at(entry.sums[number]);
               const std::size_t count = values.size() / some.size();
               return patch.unfold(values.subspan((i - first) * count, count),
                                   patch.stored().component < kMagnetic ? electric : magnetic);
             }});
    }
  }
}

std::vector<Table> SpectralRun::tables(std::int64_t step) {
  std::vector<Table> tables;
  for (const SpectralPlan::Entry& entry : plan_.entries()) {
    Table table = entry.empty_table(frequencies_);
    if (step > 0) {
      entry.monitor->report([&](const auto& visit) { visit_phasors(entry, visit); }, table);
    }
    for (std::string& line : table.summary) line.insert(0, entry.name + ": ");
    tables.push_back(std::move(table));
  }
  return tables;
}

}  // namespace maxton::fdtd
