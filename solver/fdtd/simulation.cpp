#include "solver/fdtd/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/fdtd/stepping/checkpoint.hpp"

namespace maxton::fdtd {
namespace {

std::string describe_place(const Problem& problem, const Index3& cell) {
  Vec3 point;
  Vec3 stated;
  bool in_absorber = false;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = problem.grid.axes[a];
    point[a] = stated[axis.stated] = axis.position(cell[a]);
    in_absorber = in_absorber || !axis.holds(point[a]);
  }
  const std::optional<int> object = problem.geometry.object_at(point);
  const Material& material =
      object ? problem.scene.objects[*object].material : problem.scene.background;
  return fmt::format("({:.4g}, {:.4g}, {:.4g}) m, in material \"{}\"{}", stated[0], stated[1],
                     stated[2], material.name, in_absorber ? " inside the absorber" : "");
}

template <class Real>
class FdtdSimulation final : public Simulation {
 public:
  FdtdSimulation(Problem problem, std::unique_ptr<Engine<Real>> engine, const IndexBox& owned,
                 const EngineSettings& settings)
      : problem_(std::move(problem)),
        engine_(std::move(engine)),
        owned_(owned),
        ranks_(settings.ranks),
        most_steps_(settings.most_steps) {}

  std::optional<Ending> advance(const FrameSink& sink) override {
    const std::int64_t start = step_;
    const std::int64_t look = problem_.stop_rule.next_look(start);
    std::int64_t end = std::min(look, start + most_steps_);
    for (const FrameSeries& series : problem_.snapshots) {
      end = std::min(end, series.next_after(start));
    }
    take_steps(static_cast<int>(end - start));
    step_ = end;

    const std::optional<Ending> ending = step_ == look ? look_at_fields() : std::nullopt;
    for (int i = 0; i < std::ssize(problem_.snapshots); ++i) {
      const FrameSeries& series = problem_.snapshots[i];
      const bool would_be_empty = ending && ending->failure.empty() && series.next_after(0) > step_;
      if (series.next_after(start) == step_ || would_be_empty) {
        sink(make_frame(series, problem_.grid, owned_, step_, engine_->capture(i)));
      }
    }
    return ending;
  }

  [[nodiscard]] Progress progress() const override { return problem_.stop_rule.progress(step_); }

  void transfer(Archive& archive) override {
    archive.value("step", step_);
    problem_.stop_rule.transfer(archive, step_);
    problem_.probes.transfer(archive);
    transfer_state(*engine_, problem_.grid, owned_, ranks_, archive);
  }

  std::vector<Table> tables() override {
    // The probes' last sample needs H from half a step later.
    if (step_ > 0 && problem_.probes.size() > 0) take_steps(1);
    std::vector<Table> tables = problem_.probes.tables();
    std::ranges::move(problem_.sources.tables(step_), std::back_inserter(tables));
    return tables;
  }

 private:
  void take_steps(int steps) {
    std::vector<double> row(problem_.sources.columns().size());
    drive_.clear();
    for (int i = 0; i < steps; ++i) {
      problem_.sources.fill(step_ + i, row);
      drive_.insert(drive_.end(), row.begin(), row.end());
    }
    const std::span<const Real> record = engine_->advance(steps, drive_);
    record_.assign(record.begin(), record.end());
    // One rank has each value and the others zero, so the sum is exact.
    ranks_.sum(record_);
    const std::size_t columns = problem_.probes.columns().size();
    for (int i = 0; i < steps; ++i)
      problem_.probes.take(std::span(record_).subspan(i * columns, columns));
  }

  [[nodiscard]] Norms measure(const IndexBox& cells) const {
    const IndexBox mine = intersection(cells, owned_);
    return sum(ranks_.gather_one(volume(mine) > 0 ? engine_->measure(mine) : Norms{}));
  }

  std::optional<Ending> look_at_fields() {
    problem_.stop_rule.look(step_, measure(problem_.grid.live()), problem_.probes);
    if (!problem_.stop_rule.has_grown()) return problem_.stop_rule.ending(step_);
    return Ending{"unstable",
                  fmt::format("the fields grew without bound by step {}, most of all near {}; keep "
                              "objects and sources further from the absorber, or thicken it with "
                              "boundary.pml_cells",
                              step_, describe_place(problem_, strongest_cell()))};
  }

  [[nodiscard]] Index3 strongest_cell() const {
    IndexBox box = problem_.grid.live();
    while (volume(box) > 1) {
      const auto [first, second] = halves(box);
      const double in_first = measure(first).total();
      box = std::isnan(in_first) || in_first >= measure(second).total() ? first : second;
    }
    return {box[0].begin, box[1].begin, box[2].begin};
  }

  Problem problem_;
  std::unique_ptr<Engine<Real>> engine_;
  IndexBox owned_;
  Ranks ranks_;
  int most_steps_;
  std::int64_t step_ = 0;
  std::vector<Real> drive_;
  std::vector<double> record_;
};

}  // namespace

template <class Real>
std::unique_ptr<Simulation> make_simulation(Problem problem, std::unique_ptr<Engine<Real>> engine,
                                            const IndexBox& owned, const EngineSettings& settings) {
  return std::make_unique<FdtdSimulation<Real>>(std::move(problem), std::move(engine), owned,
                                                settings);
}

template std::unique_ptr<Simulation> make_simulation(Problem, std::unique_ptr<Engine<float>>,
                                                     const IndexBox&, const EngineSettings&);
template std::unique_ptr<Simulation> make_simulation(Problem, std::unique_ptr<Engine<double>>,
                                                     const IndexBox&, const EngineSettings&);

}  // namespace maxton::fdtd
