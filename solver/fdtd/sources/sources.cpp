#include "solver/fdtd/sources/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "solver/core/errors.hpp"
#include "solver/fdtd/sources/beam.hpp"
#include "solver/fdtd/sources/demands.hpp"
#include "solver/fdtd/sources/dipole.hpp"
#include "solver/fdtd/sources/placement.hpp"
#include "solver/fdtd/sources/wave_model.hpp"

namespace maxton::fdtd {
namespace {

/// A step adds at most 1, in the fields' own unit, to each of a dipole's values.
constexpr double kValuesPerDipole = 8;
/// Under this share of its peak, a spectrum is lost in the fields' rounding.
constexpr double kLeastStrength = 1e-3;

/// A source's own waveform, for its table.
struct Record {
  std::string source;
  Column column;
  std::size_t signal = 0;
  double scale = 1;
  /// The time of step 0, in steps.
  double start = 0.5;
};

}  // namespace

struct Sources::Timing {
  double time_step = 0;
  /// Whether the drives have an imaginary part that cancels their negative frequencies.
  bool analytic = false;
  bool has_sampled = false;
  std::vector<Excitation> excitations{};
  std::vector<DriveSignal> signals{};
  /// The steps by which all is put off, so that no signal begins before step 0.
  std::int64_t lead = 0;
  std::vector<Record> records{};
};

/// Adds the sources one by one.
class Sources::Builder {
 public:
  Builder(Sources& sources, Timing& timing, const Scene& scene, const Grid& grid,
          const Media& media)
      : sources_(sources), timing_(timing), scene_(scene), grid_(grid), media_(media) {
    for (index_ = 0; index_ < scene.sources.size(); ++index_) {
      const Waveform& waveform = waveform_of(scene.sources[index_]);
      excitation_ =
          std::ranges::find_if(waveforms_, [&](auto* each) { return *each == waveform; }) -
          waveforms_.begin();
      if (excitation_ == waveforms_.size()) {
        waveforms_.push_back(&waveform);
        timing.has_sampled = timing.has_sampled || std::holds_alternative<Sampled>(waveform);
        Demands demands = demands_on(index_, scene, grid, sources.plane_waves_);
        demands.delay = static_cast<double>(timing.lead) * grid.time_step;
        timing.excitations.emplace_back(waveform, std::move(demands), grid.time_step);
      }
      std::visit([&](const auto& source) { add(source); }, scene.sources[index_]);
    }
    for (const DriveSignal& signal : timing.signals)
      timing.lead = std::max(timing.lead, -signal.begin);
  }

 private:
  [[nodiscard]] const Excitation& excitation() const { return timing_.excitations[excitation_]; }

  int signal_for(double phase, bool early) {
    const auto [entry, is_new] =
        shared_.try_emplace({excitation_, phase, early}, std::ssize(timing_.signals));
    if (is_new) timing_.signals.push_back(excitation().signal(phase, early));
    return entry->second;
  }

  template <class Stated>
  void record(const Stated& source, std::string name, std::string units, bool early = false) {
    timing_.records.push_back({source.name,
                               {std::move(name), std::move(units), 1, {}},
                               static_cast<std::size_t>(signal_for(source.phase, early)),
                               source.amplitude * excitation().scale(),
                               early ? 0 : 0.5});
  }

  void add(const Dipole& dipole) {
    auto [placed, terms, field] = place_dipole(dipole, grid_, media_, key_of_source(index_));
    for (DriveTerm& term : terms) {
      term.signal = signal_for(dipole.phase, dipole.magnetic);
      term.weight *= excitation().scale();
      sources_.terms_.push_back(term);
      if (!timing_.analytic) continue;
      term.signal = signal_for(dipole.phase - std::numbers::pi / 2, dipole.magnetic);
      term.weight *= std::complex(0.0, 1.0);
      sources_.terms_.push_back(term);
    }
    sources_.field_unit_ = std::max(sources_.field_unit_, field * excitation().scale());
    sources_.dipoles_.push_back(std::move(placed));
    record(dipole, dipole.magnetic ? "magnetic_current_moment" : "current_moment",
           dipole.magnetic ? "V m" : "A m", dipole.magnetic);
  }

  void add(const PlaneWave& wave) {
    const IncidentWave::Model& model = sources_.plane_waves_[next_wave_++].model();
    add(takes_no_steps(scene_) ? Emission{{}, {}, std::abs(wave.amplitude)}
                               : emit(model, excitation(), key_of_source(index_)),
        model.total);
    record(wave, "field", "V/m");
  }

  void add(const GaussianBeam& beam) {
    const Layers layers = layers_of(scene_, beam, key_of_source(index_));
    const TotalField total = place_plane(scene_, grid_, layers);
    add(emit({beam, grid_, scene_.band, layers, total}, excitation(), key_of_source(index_)),
        total);
    record(beam, "amplitude", "W^0.5");
  }

  void add(Emission emission, const TotalField& total) {
    // The layers can make a field some times larger than the one that comes in.
    constexpr double kLargestSignal = 10;
    for (DriveTerm& term : emission.terms) {
      term.signal += static_cast<int>(timing_.signals.size());
      sources_.most_drive_ +=
          kLargestSignal * (std::abs(term.weight.real()) + std::abs(term.weight.imag()));
    }
    if (sources_.terms_.empty()) std::swap(sources_.terms_, emission.terms);
    sources_.terms_.insert(sources_.terms_.end(), emission.terms.begin(), emission.terms.end());
    std::ranges::move(emission.signals, std::back_inserter(timing_.signals));
    sources_.field_unit_ = std::max(sources_.field_unit_, emission.field);
    const std::string line = describe(total, grid_);
    if (std::ranges::count(sources_.description_, line) == 0) sources_.description_.push_back(line);
  }

  Sources& sources_;
  Timing& timing_;
  const Scene& scene_;
  const Grid& grid_;
  const Media& media_;
  std::vector<const Waveform*> waveforms_;
  std::map<std::tuple<std::size_t, double, bool>, int> shared_;
  // Of the source in hand.
  std::size_t index_ = 0;
  std::size_t excitation_ = 0;
  std::size_t next_wave_ = 0;
};

Sources::Sources(const Scene& scene, const Grid& grid, const Media& media) {
  for (std::size_t i = 0; i < scene.sources.size(); ++i) {
    if (const auto* wave = std::get_if<PlaneWave>(&scene.sources[i])) {
      plane_waves_.emplace_back(
          std::make_shared<IncidentWave::Model>(scene, grid, media, *wave, key_of_source(i)));
    }
  }
  const auto timing =
      std::make_shared<Timing>(grid.time_step, !plane_waves_.empty() && grid.is_complex());
  timing_ = timing;
  const auto is_continuous = [](const Source& source) {
    return std::holds_alternative<Continuous>(waveform_of(source));
  };
  if (std::ranges::any_of(scene.sources, is_continuous)) {
    // Their phases count from step 0, so they must know the lead. A trial finds it to a period.
    Sources scratch = *this;
    Timing trial = *timing;
    const Builder builder(scratch, trial, scene, grid, media);
    if (trial.lead > 0) timing->lead = trial.lead + grid.steps_for(1 / scene.band.center());
  }
  const Builder builder(*this, *timing, scene, grid, media);
  if (field_unit_ == 0) {
    throw SceneError("sources", "nothing drives the fields; add a source whose amplitude is not 0");
  }
  most_drive_ = most_drive_ / field_unit_ + kValuesPerDipole * static_cast<double>(dipoles_.size());
  ends_ = std::ranges::all_of(timing->excitations, &Excitation::ends);

  for (DriveSignal& signal : timing->signals) signal.begin += timing->lead;
  for (DriveTerm& term : terms_) {
    term.weight /= field_unit_;
    const DriveSignal& signal = timing->signals[term.signal];
    steps_ = std::max(steps_, signal.begin + signal.length + term.delay);
  }
}

int Sources::signals() const { return static_cast<int>(timing_->signals.size()); }

void Sources::fill(int signal, std::int64_t first_step, std::span<double> values) const {
  timing_->signals[signal].fill(first_step, values);
}

void Sources::require_spectrum(const std::string& key) const {
  if (!ends_) {
    throw SceneError(key,
                     "a continuous source has no spectrum to divide by; use the default pulse, "
                     "which gives the steady phasors at every frequency");
  }
  if (timing_->excitations.size() > 1) {
    throw SceneError(key,
                     "the sources differ in waveform, so no one spectrum normalises them; give "
                     "them all the same");
  }
  if (!timing_->has_sampled) return;
  const Excitation& excitation = timing_->excitations.front();
  for (const double frequency : excitation.band().points) {
    if (excitation.strength(frequency) >= kLeastStrength) continue;
    throw SceneError(key, fmt::format("at {:.4g} Hz the sources' waveform has only {:.1e} of its "
                                      "peak, too little to divide by; narrow the spectrum, or use "
                                      "a shorter waveform",
                                      frequency, excitation.strength(frequency)));
  }
}

std::complex<double> Sources::spectrum(double frequency) const {
  const Excitation& excitation = timing_->excitations.front();
  const double lead = static_cast<double>(timing_->lead) * timing_->time_step;
  return excitation.spectrum(frequency) *
         std::polar(excitation.scale() * (timing_->analytic ? 2 : 1),
                    2 * std::numbers::pi * frequency * lead);
}

double Sources::highest_frequency() const {
  return std::ranges::max_element(timing_->excitations, {}, &Excitation::highest_frequency)
      ->highest_frequency();
}

std::vector<Table> Sources::tables(std::int64_t steps_taken) const {
  std::vector<Table> tables;
  for (Record record : timing_->records) {
    const DriveSignal& signal = timing_->signals[record.signal];
    const std::int64_t steps =
        std::min(std::max(steps_, signal.begin + signal.length), steps_taken);
    Column time{"time", "s", 1, {}};
    record.column.values.resize(steps);
    signal.fill(0, record.column.values);
    for (std::int64_t step = 0; step < steps; ++step) {
      time.values.push_back((static_cast<double>(step) + record.start) * timing_->time_step);
      record.column.values[step] *= record.scale;
    }
    tables.push_back({"sources/" + record.source, {std::move(time), std::move(record.column)}, ""});
  }
  return tables;
}

}  // namespace maxton::fdtd
