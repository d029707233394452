#include "solver/fdtd/plan.hpp"

#include <fmt/core.h>

#include "solver/fdtd/checks.hpp"
#include "solver/fdtd/doubts.hpp"
#include "solver/fdtd/media/cut_cells.hpp"
#include "solver/fdtd/orientation.hpp"
#include "solver/fdtd/simulation.hpp"
#include "solver/fdtd/sizing.hpp"
#include "solver/fdtd/stepping/cpu/engine.hpp"
#include "solver/fdtd/stepping/cuda/engine.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kAccurateCellsPerWavelength = 10;
/// One core steps fewer in the time that a GPU takes to launch a step.
constexpr std::int64_t kFewestCellsForGpu = 10'000;

std::vector<std::string> warnings_for(const Problem& problem) {
  std::vector<std::string> warnings =
      coarse_metal_warnings(problem.scene, problem.grid, problem.geometry.materials());
  // A run for each frequency gets one warning for them all.
  const std::vector<IncidentWave>& waves = problem.sources.plane_waves();
  if (!waves.empty() && !waves.front().stated().run_per_frequency) {
    warnings.append_range(anomaly_warnings(points_near_anomalies(problem.scene)));
  }
  return warnings;
}

template <class Real>
class FdtdPlan final : public Plan {
 public:
  FdtdPlan(std::shared_ptr<const Problem> problem, const Numerics& numerics)
      : problem_(std::move(problem)), numerics_(numerics), warnings_(warnings_for(*problem_)) {}

  [[nodiscard]] Workload workload() const override {
    const Grid& grid = problem_->grid;
    const double resolution = cells_per_wavelength(problem_->scene, grid);
    Workload workload{
        .item = "cells",
        .items = problem_->stepped.cells(),
        .work = "cells",
        .work_per_step = static_cast<double>(problem_->stepped.cells()),
        .steps = problem_->stop_rule.expected_steps(),
        .steps_are_exact = problem_->stop_rule.has_fixed_length(),
        .table_bytes = problem_->table_bytes(),
        .description = {describe(grid), fmt::format("{:.3g} cells a wavelength, time step {:.4g} s",
                                                    resolution, grid.time_step)},
        .warnings = warnings_};
    std::ranges::copy(problem_->sources.description(), std::back_inserter(workload.description));
    for (const Material& material : problem_->geometry.materials()) {
      if (!material.note.empty()) workload.description.push_back(material.note);
    }
    for (const StatePart& part : kStateParts) {
      workload.state_bytes +=
          sizeof(Real) *
          static_cast<double>(part.components *
                              volume(part.within(problem_->stepped.live(), problem_->stepped)));
    }
    workload.state_bytes += sizeof(Real) * sizing_for(Device::cpu, 1).sparse_values();
    workload.state_bytes =
        (grid.is_complex() ? 2 : 1) * workload.state_bytes + problem_->sums_state_bytes();
    for (const FrameSeries& series : problem_->snapshots) {
      const double frames =
          std::max(std::floor(static_cast<double>(workload.steps) / series.period), 1.0);
      workload.frames += static_cast<std::int64_t>(frames);
      workload.frame_bytes += frames * sizeof(Real) * static_cast<double>(series.layout.values());
    }
    if (std::round(resolution) < kAccurateCellsPerWavelength) {
      workload.warnings.push_back(fmt::format(
          "the shortest wavelength spans only {:.2g} cells; {} or more keep phase errors small",
          resolution, kAccurateCellsPerWavelength));
    }
    return workload;
  }

  [[nodiscard]] Demand demand(Device device, int ranks) const override {
    return sizing_for(device, ranks).demand();
  }

  [[nodiscard]] bool gains_from_gpu() const override {
    return problem_->stepped.cells() >= kFewestCellsForGpu;
  }

  [[nodiscard]] std::unique_ptr<Simulation> start(Device device,
                                                  const Ranks& ranks) const override {
    const Sizing<Real>& sizing = sizing_for(device, ranks.size());
    // The ranks' machines may differ. The shallowest pace suits them all.
    const Pace pace = std::ranges::min(ranks.gather_one(sizing.pace()), {}, [](const Pace& each) {
      return std::pair(each.depth, each.lively_steps);
    });
    const Domain domain = sizing.domain(ranks.rank(), pace.depth);
    Model<Real> model(problem_->scene, problem_->stepped, problem_->media, domain,
                      problem_->sources.terms(), problem_->probes.columns());
    const int columns = domain.parts * (model.drive().columns() + model.record_columns());
    const HaloPlan::Sparse sparse{model.sparse().values(), [&](const IndexBox& cells) {
                                    return model.sparse().slots_in(cells);
                                  }};
    EngineSettings settings{device,
                            pace.scheme,
                            std::ranges::min(ranks.gather_one(pace.stretch(columns))),
                            {},
                            ranks,
                            HaloPlan(problem_->stepped, sizing.decomposition(), ranks.rank(),
                                     domain.depth + domain.lag, sparse),
                            numerics_.stage_halos};
    for (const FrameSeries& series : problem_->snapshots) {
      settings.frames.push_back(series.layout.within(domain.owned));
    }
    return make_simulation(problem_, make_engine(std::move(model), settings), domain.owned,
                           settings);
  }

 private:
  [[nodiscard]] const Sizing<Real>& sizing_for(Device device, int ranks) const {
    return sizings_.try_emplace({device, ranks}, *problem_, device, ranks, numerics_.scheme)
        .first->second;
  }

  [[nodiscard]] static std::unique_ptr<Engine<Real>> make_engine(Model<Real> model,
                                                                 const EngineSettings& settings) {
    if constexpr (kBuiltWithCuda) {
      if (settings.device == Device::cuda) return gpu::make_engine(std::move(model), settings);
    }
    return cpu::make_engine(std::move(model), settings);
  }

  std::shared_ptr<const Problem> problem_;
  Numerics numerics_;
  std::vector<std::string> warnings_;
  /// Each surveys the whole grid, and is asked for several times.
  mutable std::map<std::pair<Device, int>, Sizing<Real>> sizings_;
};

}  // namespace

Grid checked_grid(const Scene& scene, const Numerics& numerics) {
  Grid grid = make_grid(scene, numerics.courant);
  check_scene(scene, grid);
  allow_for_cut_cells(scene, grid);
  return grid;
}

std::unique_ptr<Plan> plan_one_run(Scene scene, const Numerics& numerics) {
  Grid grid = checked_grid(scene, numerics);
  turn(scene, grid, numerics.row_axis.value_or(choose_row_axis(grid)));
  const Precision precision = scene.precision;
  auto problem = std::make_shared<const Problem>(std::move(scene), grid);
  if (precision == Precision::float32) {
    return std::make_unique<FdtdPlan<float>>(std::move(problem), numerics);
  }
  return std::make_unique<FdtdPlan<double>>(std::move(problem), numerics);
}

}  // namespace maxton::fdtd
