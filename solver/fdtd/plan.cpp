#include "solver/fdtd/plan.hpp"

#include <fmt/core.h>
#include <omp.h>

#include <limits>

#include "solver/core/buffer_pool.hpp"
#include "solver/fdtd/checks.hpp"
#include "solver/fdtd/simulation.hpp"
#include "solver/fdtd/stepping/cpu/engine.hpp"
#include "solver/fdtd/stepping/cuda/engine.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kAccurateCellsPerWavelength = 10;
constexpr double kStretchSeconds = 0.25;
/// What the driver keeps for itself as kernels load.
constexpr double kGpuReserveBytes = 256e6;

/// Sweeps need enough tiles to fill the card, tiles that are not mostly rim, and planes that 32-bit
/// offsets can span.
template <class Real>
bool suits_gpu_sweeps(const Domain& domain) {
  constexpr std::int64_t kLeastCells = 1'000'000;
  constexpr int kLeastSide = 8;
  if constexpr (kBuiltWithCuda) {
    if (gpu::sweep_shared_bytes<Real>() > find_gpu().value().shared_bytes_per_block) return false;
  }
  const IndexBox plane = {domain.stored[0], domain.stored[1], Range{0, 1}};
  return volume(domain.owned) >= kLeastCells &&
         std::ranges::min(domain.owned, {}, &Range::size).size() >= kLeastSide &&
         Array3D<Real>::bytes_for(plane, kComponents, domain.alignment) <=
             std::numeric_limits<std::uint32_t>::max();
}

template <class Real>
class FdtdPlan final : public Plan {
 public:
  FdtdPlan(Problem problem, std::optional<Scheme> scheme)
      : problem_(std::move(problem)), scheme_(scheme) {}

  [[nodiscard]] Workload workload() const override {
    const Grid& grid = problem_.grid;
    const auto& [x, y, z] = grid.axes;
    const double resolution = cells_per_wavelength(problem_.scene, grid);
    Workload workload{
        .item = "cells",
        .items = grid.cells(),
        .work = "cells",
        .work_per_step = static_cast<double>(grid.cells()),
        .steps = problem_.stop_rule.expected_steps(),
        .steps_are_exact = problem_.stop_rule.has_fixed_length(),
        .table_bytes = table_bytes(),
        .description = {fmt::format("grid {} x {} x {}, spacing {:.4g} x {:.4g} x {:.4g} m",
                                    x.cells, y.cells, z.cells, x.spacing, y.spacing, z.spacing),
                        fmt::format("{:.3g} cells a wavelength, time step {:.4g} s", resolution,
                                    grid.time_step)},
        .warnings = {}};
    for (const FrameSeries& series : problem_.snapshots) {
      workload.frame_bytes +=
          std::max(std::floor(steps() / series.period), 1.0) * frame_bytes(series);
    }
    if (resolution < kAccurateCellsPerWavelength * (1 - kSnapTolerance)) {
      workload.warnings.push_back(fmt::format(
          "the shortest wavelength spans only {:.2g} cells; {} or more keep phase errors small",
          resolution, kAccurateCellsPerWavelength));
    }
    return workload;
  }

  [[nodiscard]] Demand demand(Device device) const override {
    const Domain domain = domain_on(device);
    const double state = State<Real>::bytes_for(domain);
    const double model = model_bytes(domain);
    // Tables are copied once to be written.
    const double output = BufferPool<Real>::kCapacity * one_frame_of_each() + 2 * table_bytes();
    const double seconds = steps() * seconds_per_step(device);
    if (device == Device::cpu) return {state + model + output, 0, seconds};
    return {model + output, gpu_bytes(scheme_on(device)), seconds};
  }

  [[nodiscard]] bool gains_from_gpu() const override { return true; }

  [[nodiscard]] std::unique_ptr<Simulation> start(Device device) const override {
    Model<Real> model(problem_.scene, problem_.grid, problem_.geometry, domain_on(device),
                      problem_.sources.columns(), problem_.probes.columns());
    EngineSettings settings{scheme_on(device), steps_per_stretch(device), {}};
    for (const FrameSeries& series : problem_.snapshots) settings.frames.push_back(series.layout);
    if constexpr (kBuiltWithCuda) {
      if (device == Device::cuda) {
        return make_simulation(problem_, gpu::make_engine(model, settings), settings.most_steps);
      }
    }
    return make_simulation(problem_, cpu::make_engine(std::move(model), settings),
                           settings.most_steps);
  }

 private:
  [[nodiscard]] double steps() const {
    return static_cast<double>(problem_.stop_rule.expected_steps());
  }

  [[nodiscard]] Domain domain_on(Device device) const {
    return device == Device::cpu ? cpu::make_domain<Real>(problem_.grid)
                                 : gpu::make_domain<Real>(problem_.grid);
  }

  [[nodiscard]] Scheme scheme_on(Device device) const {
    if (scheme_) return *scheme_;
    if (device == Device::cpu) return Scheme::sweeps;
    const bool fits =
        gpu_bytes(Scheme::sweeps) <= static_cast<double>(find_gpu().value().free_bytes);
    return fits && suits_gpu_sweeps<Real>(domain_on(device)) ? Scheme::sweeps : Scheme::two_pass;
  }

  [[nodiscard]] double gpu_bytes(Scheme scheme) const {
    const Domain domain = domain_on(Device::cuda);
    return (scheme == Scheme::sweeps ? 2 : 1) * State<Real>::bytes_for(domain) +
           model_bytes(domain) + one_frame_of_each() + kGpuReserveBytes;
  }

  [[nodiscard]] double model_bytes(const Domain& domain) const {
    if (!medium_entries_) medium_entries_ = count_medium_entries(problem_.geometry, domain.stored);
    // A source or a probe seldom touches more bricks than this.
    const std::int64_t site_entries =
        4 * (std::ssize(problem_.scene.sources) + std::ssize(problem_.scene.monitors));
    return Bricks<Real>::bytes_for(domain.stored, *medium_entries_) +
           Bricks<Site>::bytes_for(domain.stored, site_entries);
  }

  static double frame_bytes(const FrameSeries& series) {
    return sizeof(Real) * static_cast<double>(series.layout.values());
  }

  [[nodiscard]] double one_frame_of_each() const {
    double bytes = 0;
    for (const FrameSeries& series : problem_.snapshots) bytes += frame_bytes(series);
    return bytes;
  }

  [[nodiscard]] double table_bytes() const {
    const double driven_steps = std::min(steps(), static_cast<double>(problem_.sources.steps()));
    return sizeof(double) *
           (steps() * (1 + kComponents) * static_cast<double>(problem_.probes.size()) +
            driven_steps * 2 * static_cast<double>(problem_.scene.sources.size()));
  }

  /// A rough figure, from the bytes that a step moves.
  [[nodiscard]] double seconds_per_step(Device device) const {
    const double bytes = State<Real>::bytes_for(domain_on(device));
    if (device == Device::cpu) {
      constexpr double kBytesPerCoreSecond = 30e9;
      return bytes / (kBytesPerCoreSecond * std::pow(omp_get_max_threads(), 0.8));
    }
    constexpr double kLaunchSeconds = 8e-6;
    const double trips = scheme_on(device) == Scheme::sweeps ? 1.3 : 3.5;
    return kLaunchSeconds + trips * bytes / find_gpu().value().bytes_per_second;
  }

  [[nodiscard]] int steps_per_stretch(Device device) const {
    constexpr double kMostSignals = 1 << 22;
    constexpr double kMostSteps = 240;
    const int columns = problem_.sources.columns().size() + problem_.probes.columns().size();
    const double steps =
        std::min({kStretchSeconds / seconds_per_step(device), kMostSignals / columns, kMostSteps});
    return round_up(static_cast<int>(steps) + 1, domain_on(device).halo);
  }

  Problem problem_;
  std::optional<Scheme> scheme_;
  mutable std::optional<std::int64_t> medium_entries_;
};

}  // namespace

std::unique_ptr<Plan> make_plan(Scene scene, const Numerics& numerics) {
  const Grid grid = make_grid(scene, numerics.courant);
  check_scene(scene, grid);
  const Precision precision = scene.precision;
  Problem problem(std::move(scene), grid);
  if (precision == Precision::float32) {
    return std::make_unique<FdtdPlan<float>>(std::move(problem), numerics.scheme);
  }
  return std::make_unique<FdtdPlan<double>>(std::move(problem), numerics.scheme);
}

}  // namespace maxton::fdtd
