#include "solver/fdtd/flat_stack.hpp"

#include "solver/core/constants.hpp"
#include "solver/fdtd/problem.hpp"
#include "solver/fdtd/sources/wave_model.hpp"

namespace maxton::fdtd {
namespace {

/// What stepping would leave in the Fourier sums, behind a perfect absorber.
class SteadyField {
 public:
  SteadyField(const Problem& problem, double frequency) : grid_(problem.grid) {
    for (const IncidentWave& wave : problem.sources.plane_waves()) {
      const IncidentWave whole(
          std::make_shared<IncidentWave::Model>(wave.model().through_layers(problem.media)));
      waves_.push_back({wave.total_field(), wave.at(frequency), whole.at(frequency)});
    }
  }

  [[nodiscard]] PatchValues on(const Patch& patch) const {
    const double unit = patch.component < kMagnetic ? 1 : 1 / kVacuumImpedance;
    PatchValues values;
    for_each_index(patch.cells, [&](const Index3& cell) {
      const auto [value, factor] = fold(grid_, {cell, patch.component});
      std::complex<double> sum;
      for (const auto& [total, incoming, whole] : waves_) {
        sum += total.holds(value) ? whole(value) : whole(value) - incoming(value);
      }
      values.push_back(unit * factor * sum);
    });
    return values;
  }

 private:
  struct Wave {
    TotalField total;
    WavePhasors incoming;
    WavePhasors whole;
  };

  const Grid& grid_;
  std::vector<Wave> waves_;
};

class StackSolution final : public Simulation {
 public:
  explicit StackSolution(std::shared_ptr<const Problem> problem) : problem_(std::move(problem)) {}

  std::optional<Ending> advance(const FrameSink& /*sink*/) override {
    return Ending{"settled", ""};
  }
  [[nodiscard]] Progress progress() const override { return {}; }
  void transfer(Archive& /*archive*/) override {}

  std::vector<Table> tables() override {
    const double frequency = problem_->scene.band.points.front();
    const SteadyField field(*problem_, frequency);
    std::vector<Table> tables;
    for (const SpectralPlan::Entry& entry : problem_->spectra.entries()) {
      const std::vector<Patch> patches = entry.monitor->patches();
      const Phasors phasors{0, frequency, [&](int patch) { return field.on(patches[patch]); }};
      tables.push_back(entry.empty_table({frequency}));
      entry.monitor->report([&](const auto& visit) { visit(phasors); }, tables.back());
    }
    return tables;
  }

 private:
  std::shared_ptr<const Problem> problem_;
};

std::shared_ptr<const Problem> problem_of(Scene scene, const Numerics& numerics) {
  const Grid grid = checked_grid(scene, numerics);
  scene.length = Interval{Steps{0}};
  return std::make_shared<const Problem>(std::move(scene), grid);
}

class StackPlan final : public Plan {
 public:
  StackPlan(Scene scene, const Numerics& numerics)
      : problem_(problem_of(std::move(scene), numerics)), numerics_(numerics) {}

  [[nodiscard]] Workload workload() const override {
    Workload workload = plan_one_run(problem_->scene, numerics_)->workload();
    workload.state_bytes = 0;
    workload.description.emplace_back(
        "only flat layers, so the grid's steady state at each frequency is solved for with no "
        "steps");
    return workload;
  }

  [[nodiscard]] Demand demand(Device /*device*/, int /*ranks*/) const override {
    constexpr double kSeconds = 2e-3;
    return {problem_->spectra.report_bytes(), 0, kSeconds};
  }

  [[nodiscard]] bool gains_from_gpu() const override { return false; }

  [[nodiscard]] std::unique_ptr<Simulation> start(Device /*device*/,
                                                  const Ranks& /*ranks*/) const override {
    return std::make_unique<StackSolution>(problem_);
  }

 private:
  std::shared_ptr<const Problem> problem_;
  Numerics numerics_;
};

}  // namespace

std::unique_ptr<Plan> plan_flat_stack(Scene scene, const Numerics& numerics) {
  return std::make_unique<StackPlan>(std::move(scene), numerics);
}

}  // namespace maxton::fdtd
