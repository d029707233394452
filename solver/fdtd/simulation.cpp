#include "solver/fdtd/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "solver/fdtd/cut_short.hpp"
#include "solver/fdtd/monitors/spectral_run.hpp"
#include "solver/fdtd/stepping/checkpoint.hpp"

namespace maxton::fdtd {
namespace {

/// The share of their peak that the fields may keep when a fixed length ends the spectra.
constexpr double kMostFieldLeft = 1e-3;

std::string describe_place(const Problem& problem, const Index3& cell) {
  Vec3 point;
  Vec3 stated;
  bool in_absorber = false;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = problem.grid.axes[a];
    point[a] = stated[axis.stated] = axis.position(cell[a]);
    in_absorber = in_absorber || !axis.holds(point[a]);
  }
  const Material& material = problem.scene.material_of(problem.geometry.object_at(point));
  return fmt::format("({:.4g}, {:.4g}, {:.4g}) m, in material \"{}\"{}", stated[0], stated[1],
                     stated[2], material.name, in_absorber ? " inside the absorber" : "");
}

template <class Real>
class FdtdSimulation final : public Simulation {
 public:
  FdtdSimulation(std::shared_ptr<const Problem> problem, std::unique_ptr<Engine<Real>> engine,
                 const IndexBox& owned, const EngineSettings& settings)
      : problem_(std::move(problem)),
        probes_(problem_->probes),
        resonances_(problem_->resonances),
        stop_rule_(problem_->stop_rule),
        engine_(std::move(engine)),
        spectra_(*problem_, owned, field_parts(), settings.device, settings.ranks),
        owned_(owned),
        ranks_(settings.ranks),
        most_steps_(settings.most_steps) {}

  std::optional<Ending> advance(const FrameSink& sink) override {
    const std::int64_t start = step_;
    const std::int64_t look = stop_rule_.next_look(start);
    std::int64_t end = std::min({look, spectra_.next_sample(start), start + most_steps_});
    for (const FrameSeries& series : problem_->snapshots) {
      end = std::min(end, series.next_after(start));
    }
    take_steps(static_cast<int>(end - start));
    step_ = end;
    if (step_ == spectra_.next_sample(start)) spectra_.sample(step_, field_parts());

    const std::optional<Ending> ending = step_ == look ? look_at_fields() : std::nullopt;
    for (int i = 0; i < std::ssize(problem_->snapshots); ++i) {
      const FrameSeries& series = problem_->snapshots[i];
      const bool would_be_empty = ending && ending->failure.empty() && series.next_after(0) > step_;
      if (series.next_after(start) == step_ || would_be_empty) {
        sink(make_frame(series, problem_->grid, owned_, step_, engine_->capture(i)));
      }
    }
    return ending;
  }

  [[nodiscard]] Progress progress() const override { return stop_rule_.progress(step_, awaited()); }

  void transfer(Archive& archive) override {
    archive.value("step", step_);
    stop_rule_.transfer(archive, step_);
    if (may_cut_spectra()) {
      archive.value("fixed/electric_peak", peak_.electric);
      archive.value("fixed/magnetic_peak", peak_.magnetic);
    }
    probes_.transfer(archive);
    for (ResonanceFinder& finder : resonances_) finder.transfer(archive);
    spectra_.transfer(archive);
    transfer_state(*engine_, problem_->stepped, owned_, ranks_, archive);
  }

  std::vector<Table> tables() override {
    std::vector<Table> found = spectra_.tables(step_);
    if (left_at_end_ > kMostFieldLeft) {
      mark_cut_short(found, fmt::format("the fields ended at {:.2g} of their peak", left_at_end_));
    }
    for (const ResonanceFinder& finder : resonances_) found.push_back(finder.table());
    // The probes' last sample needs H from half a step later.
    if (step_ > 0 && probes_.size() > 0) take_steps(1);
    std::vector<Table> tables = probes_.tables();
    std::ranges::move(found, std::back_inserter(tables));
    std::ranges::move(problem_->sources.tables(step_), std::back_inserter(tables));
    return tables;
  }

 private:
  [[nodiscard]] FieldParts field_parts() const {
    return FieldParts::of(engine_->fields(0), engine_->fields(problem_->grid.is_complex() ? 1 : 0));
  }

  void take_steps(int steps) {
    const std::span<const Real> record =
        engine_->advance(steps, [&](int signal, int first, std::span<double> values) {
          problem_->sources.fill(signal, step_ + first, values);
        });
    record_.assign(record.begin(), record.end());
    // One rank has each value and the others zero, so the sum is exact.
    ranks_.sum(record_);
    const std::size_t row = record_.size() / steps;
    for (int i = 0; i < steps; ++i) {
      const std::span values = std::span(record_).subspan(i * row, row);
      probes_.take(values);
      for (ResonanceFinder& finder : resonances_) finder.take(step_ + i + 1, values);
    }
  }

  [[nodiscard]] Norms measure(const IndexBox& cells) const {
    const IndexBox mine = intersection(cells, owned_);
    return sum(ranks_.gather_one(volume(mine) > 0 ? engine_->measure(mine) : Norms{}));
  }

  [[nodiscard]] std::optional<Awaited> awaited() const {
    std::vector<Awaited> all;
    if (const auto& settling = spectra_.settling()) all.push_back(settling->state(step_));
    for (const ResonanceFinder& finder : resonances_) all.push_back(finder.state());
    if (all.empty()) return std::nullopt;
    return std::ranges::max(
        all, {}, [](const Awaited& each) { return std::pair(!each.is_done, each.change); });
  }

  [[nodiscard]] bool may_cut_spectra() const {
    return stop_rule_.has_fixed_length() && !problem_->spectra.entries().empty();
  }

  /// H counts by itself too, because a dipole's near field swamps the peak of E.
  void follow_level(const Norms& norms) {
    peak_ = {std::max(peak_.electric, norms.electric), std::max(peak_.magnetic, norms.magnetic)};
    if (step_ < stop_rule_.expected_steps()) return;
    left_at_end_ =
        peak_.magnetic > 0
            ? std::sqrt(std::max(norms.magnetic / peak_.magnetic, norms.total() / peak_.total()))
            : 1;
  }

  std::optional<Ending> look_at_fields() {
    const Norms norms = measure(problem_->stepped.live());
    if (may_cut_spectra()) follow_level(norms);
    const std::optional<Look> look = stop_rule_.look(step_, norms, probes_);
    if (!stop_rule_.has_grown()) {
      if (look) {
        spectra_.look(*look);
        for (ResonanceFinder& finder : resonances_) finder.look(*look);
      }
      return stop_rule_.ending(step_, awaited());
    }
    return Ending{"unstable",
                  fmt::format("the fields grew without bound by step {}, most of all near {}; keep "
                              "objects and sources further from the absorber, or thicken it with "
                              "boundary.pml_cells",
                              step_, describe_place(*problem_, strongest_cell()))};
  }

  [[nodiscard]] Index3 strongest_cell() const {
    IndexBox box = problem_->stepped.live();
    while (volume(box) > 1) {
      const auto [first, second] = halves(box);
      const double in_first = measure(first).total();
      box = std::isnan(in_first) || in_first >= measure(second).total() ? first : second;
    }
    return {box[0].begin, box[1].begin, box[2].begin};
  }

  std::shared_ptr<const Problem> problem_;
  Probes probes_;
  std::vector<ResonanceFinder> resonances_;
  StopRule stop_rule_;
  std::unique_ptr<Engine<Real>> engine_;
  SpectralRun spectra_;
  IndexBox owned_;
  Ranks ranks_;
  int most_steps_;
  std::int64_t step_ = 0;
  /// Of a run that may cut its spectra short: the fields' peak, and the share left at its end.
  Norms peak_;
  double left_at_end_ = 0;
  std::vector<double> record_;
};

}  // namespace

template <class Real>
std::unique_ptr<Simulation> make_simulation(std::shared_ptr<const Problem> problem,
                                            std::unique_ptr<Engine<Real>> engine,
                                            const IndexBox& owned, const EngineSettings& settings) {
  return std::make_unique<FdtdSimulation<Real>>(std::move(problem), std::move(engine), owned,
                                                settings);
}

template std::unique_ptr<Simulation> make_simulation(std::shared_ptr<const Problem>,
                                                     std::unique_ptr<Engine<float>>,
                                                     const IndexBox&, const EngineSettings&);
template std::unique_ptr<Simulation> make_simulation(std::shared_ptr<const Problem>,
                                                     std::unique_ptr<Engine<double>>,
                                                     const IndexBox&, const EngineSettings&);

}  // namespace maxton::fdtd
