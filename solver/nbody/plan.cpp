#include "solver/nbody/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "solver/nbody/groups.hpp"
#include "solver/nbody/leapfrog.hpp"
#include "solver/nbody/run.hpp"
#include "solver/nbody/timeline.hpp"
#include "solver/nbody/validation.hpp"

namespace maxton::nbody {
namespace {

constexpr double kStretchSeconds = 0.1;
/// Below this, launching a step on a GPU takes longer than one CPU core needs for all of it.
constexpr int kFewestBodiesForGpu = 400;
constexpr double kValuesPerBody = 7;
constexpr double kValuesPerRow = 8;
/// The states on either side of a frame and between them, and frames on their way out.
constexpr double kHostCopiesOfState = 5;

class LeapfrogPlan final : public Plan {
 public:
  explicit LeapfrogPlan(Scene scene)
      : scene_(std::move(scene)), timeline_(scene_), bodies_(static_cast<int>(count_of(scene_))) {}

  [[nodiscard]] Workload workload() const override {
    const double bodies = bodies_;
    const double frame_values = kValuesPerBody * bodies;
    const double row_values = kValuesPerRow * static_cast<double>(timeline_.rows());
    Workload workload{
        .item = "bodies",
        .items = bodies_,
        .work = "interactions",
        .work_per_step = bodies * bodies,
        .steps = timeline_.steps(),
        .steps_are_exact = true,
        .frames = timeline_.frames(),
        .frame_bytes = sizeof(double) * frame_values * static_cast<double>(timeline_.frames()),
        .table_bytes = sizeof(double) * (bodies + frame_values + row_values),
        .state_bytes = sizeof(Body) * bodies,
        .description = {fmt::format("leapfrog with a step of {:g} up to time {:g}",
                                    timeline_.step_after(0), scene_.duration),
                        fmt::format("softening {:g}, {} snapshots", scene_.softening,
                                    timeline_.frames())},
        .warnings = {},
    };
    if (scene_.step > scene_.duration) {
      workload.warnings.emplace_back("time.step exceeds time.duration, so the run is one step");
    }
    return workload;
  }

  [[nodiscard]] Demand demand(Device device, int ranks) const override {
    Demand demand = step_demand(device, ranks, bodies_, scene_.precision);
    demand.host_bytes += kHostCopiesOfState * sizeof(Body) * bodies_;
    demand.seconds *= static_cast<double>(timeline_.steps());
    return demand;
  }

  [[nodiscard]] bool gains_from_gpu() const override { return bodies_ >= kFewestBodiesForGpu; }

  [[nodiscard]] std::unique_ptr<Simulation> start(Device device,
                                                  const Ranks& ranks) const override {
    const Demand step = step_demand(device, ranks.size(), bodies_, scene_.precision);
    const double stretch = std::max(1.0, kStretchSeconds / step.seconds);
    // The ranks' threads and cards may differ, and so their estimates.
    const double agreed = std::ranges::min(ranks.gather_one(stretch));
    return start_run(scene_, device, ranks, static_cast<std::int64_t>(agreed));
  }

 private:
  Scene scene_;
  Timeline timeline_;
  int bodies_;
};

}  // namespace

std::unique_ptr<Plan> make_plan(Scene scene) {
  check_scene(scene);
  return std::make_unique<LeapfrogPlan>(std::move(scene));
}

}  // namespace maxton::nbody
