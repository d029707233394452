#include "solver/nbody/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <numeric>

#include "solver/core/errors.hpp"
#include "solver/nbody/failures.hpp"
#include "solver/nbody/groups.hpp"
#include "solver/nbody/leapfrog.hpp"
#include "solver/nbody/state.hpp"
#include "solver/nbody/timeline.hpp"
#include "solver/nbody/validation.hpp"

namespace maxton::nbody {
namespace {

constexpr int kMostFramesPerStretch = 4;
constexpr double kGrossEnergyError = 0.1;
constexpr std::size_t kFewestBodiesForThreads = 100'000;

/// A point near a system that lies far from the origin, so that small drifts are not lost to
/// rounding. Within a factor of two of every coordinate, it subtracts exactly.
Vec3 nearby_origin(std::span<const Body> bodies) {
  const auto [low, high] = bounds_of(bodies);
  Vec3 origin{};
  for (int axis = 0; axis < 3; ++axis) {
    const double nearest = std::clamp(0.0, low[axis], high[axis]);
    if (high[axis] - low[axis] < std::abs(nearest)) origin[axis] = nearest;
  }
  return origin;
}

/// Steps between layouts, such that sorting the bodies costs little beside the pair sums.
std::int64_t layout_lifetime(std::int64_t bodies) {
  return std::clamp<std::int64_t>((std::int64_t{1} << 24) / bodies, 64, 4096);
}

/// The state `elapsed` into a step: the position is where a step of that length would end, and
/// the velocity follows an acceleration that changes linearly over the whole step.
Body within_step(const Body& before, const Body& after, double elapsed, double step) {
  Body body = before;
  open_step(body, elapsed);
  const Vec3 change = minus(after.acceleration, before.acceleration);
  close_step(body, plus(before.acceleration, change, elapsed / step), elapsed);
  return body;
}

double total_mass(std::span<const Body> bodies) {
  return std::accumulate(bodies.begin(), bodies.end(), 0.0,
                         [](double sum, const Body& body) { return sum + body.mass; });
}

class Run final : public Simulation {
 public:
  Run(const Scene& scene, std::vector<Body> bodies, Device device, Ranks ranks,
      std::int64_t stretch)
      : units_(scene.units),
        gravity_{scene.units.gravitational_constant, scene.softening, scene.precision},
        timeline_(scene),
        device_(device),
        ranks_(std::move(ranks)),
        stretch_(stretch),
        layout_lifetime_(layout_lifetime(std::ssize(bodies))),
        state_{.origin = nearby_origin(bodies),
               .layout = {},
               .diagnostics = Diagnostics(total_mass(bodies))} {
    for (Body& body : bodies) body.position = minus(body.position, state_.origin);
    state_.layout = lay_out(bodies, gravity_);
    hand_to_integrator(bodies);
    leapfrog_->take_steps(1, 0, true);
    state_.diagnostics.record(0, leapfrog_->totals());
    if (const auto failure = judge_last_row()) throw SceneError("bodies", failure->failure);
  }

  std::optional<Ending> advance(const FrameSink& sink) override {
    // A run that was saved after it had failed stays failed.
    if (auto failure = judge_last_row()) return failure;
    send_frames_on_step(sink);
    const std::int64_t limit = std::min(state_.steps + stretch_, timeline_.steps());
    // Frames take time to write, which the stretch's length does not count.
    const std::int64_t frame_limit = state_.frames_sent + kMostFramesPerStretch;
    while (state_.steps < limit && state_.frames_sent < frame_limit) {
      const std::int64_t frame_step = next_frame().steps;
      auto failure = frame_step == state_.steps ? step_over_frames(sink)
                                                : step_towards(std::min(limit, frame_step));
      if (failure) return failure;
      send_frames_on_step(sink);
    }
    if (state_.steps < timeline_.steps()) return std::nullopt;
    return Ending{"duration", ""};
  }

  [[nodiscard]] Progress progress() const override {
    return {state_.steps,
            static_cast<double>(state_.steps) / static_cast<double>(timeline_.steps()),
            fmt::format("energy error {:.0e}", state_.diagnostics.energy_error())};
  }

  void transfer(Archive& archive) override {
    std::vector<Body> bodies = copy_of_bodies();
    transfer_run(archive, ranks_, gravity_, state_, bodies);
    if (archive.is_loading()) hand_to_integrator(bodies);
  }

  [[nodiscard]] std::vector<Table> tables() override {
    return {bodies_table(frame_of(leapfrog_->bodies(), now())),
            state_.diagnostics.table(units_, state_.origin)};
  }

 private:
  [[nodiscard]] double now() const { return timeline_.time_after(state_.steps); }
  [[nodiscard]] Moment next_frame() const { return timeline_.frame(state_.frames_sent); }

  std::vector<Body> copy_of_bodies() {
    const std::span bodies = leapfrog_->bodies();
    return {bodies.begin(), bodies.end()};
  }

  void hand_to_integrator(const std::vector<Body>& bodies) {
    leapfrog_.reset();  // The device need not have room for two.
    leapfrog_ = make_leapfrog(device_, ranks_, bodies, gravity_.precision);
    leapfrog_->adopt(state_.layout);
  }

  std::optional<Ending> judge_last_row() {
    if (!state_.diagnostics.is_finite()) return overflow(leapfrog_->bodies(), now());
    const double error = state_.diagnostics.energy_error();
    if (error > kGrossEnergyError) return lost_energy(leapfrog_->bodies(), now(), error);
    return std::nullopt;
  }

  /// Steps as far as `target`, or as the first thing that falls due on the way.
  std::optional<Ending> step_towards(std::int64_t target) {
    const std::int64_t start = state_.steps;
    const std::int64_t next_row = timeline_.row_after(start);
    const std::int64_t next_layout = next_multiple(start, layout_lifetime_);
    const std::int64_t last_step = std::max(timeline_.steps() - 1, start + 1);
    const std::int64_t stop = std::min({target, next_row, next_layout, last_step});
    leapfrog_->take_steps(stop - start, timeline_.step_after(start), stop == next_row);
    state_.steps = stop;
    if (stop == next_row) {
      state_.diagnostics.record(now(), leapfrog_->totals());
      if (auto failure = judge_last_row()) return failure;
    }
    // Double precision needs neither a fresh order nor a fresh scale.
    if (stop == next_layout && gravity_.precision == Precision::float32) renew_layout();
    return std::nullopt;
  }

  void renew_layout() {
    const std::span bodies = leapfrog_->bodies();
    if (!non_finite_bodies(bodies).empty()) return;  // The next row reports them.
    state_.layout = lay_out(bodies, gravity_);
    leapfrog_->adopt(state_.layout);
  }

  /// Takes one step, and interpolates the frames that fall inside it.
  std::optional<Ending> step_over_frames(const FrameSink& sink) {
    const std::int64_t start = state_.steps;
    const std::vector<Body> before = copy_of_bodies();
    if (auto failure = step_towards(start + 1)) return failure;
    const std::span after = leapfrog_->bodies();
    std::vector<Body> between(before.size());
    for (; next_frame().steps == start; ++state_.frames_sent) {
      const Moment moment = next_frame();
      for (std::size_t i = 0; i < between.size(); ++i) {
        between[i] =
            within_step(before[i], after[i], moment.remainder, timeline_.step_after(start));
      }
      sink(frame_of(between, moment.time));
    }
    return std::nullopt;
  }

  void send_frames_on_step(const FrameSink& sink) {
    for (; state_.frames_sent < timeline_.frames(); ++state_.frames_sent) {
      const Moment moment = next_frame();
      if (moment.steps != state_.steps || moment.remainder != 0) return;
      sink(frame_of(leapfrog_->bodies(), moment.time));
    }
  }

  [[nodiscard]] BodyFrame frame_of(std::span<const Body> bodies, double time) const {
    BodyFrame frame{time, units_, {}, {}, {}};
    const auto fill = [bodies](auto& column, const auto& value_of) {
      column.reserve(bodies.size());
      std::ranges::transform(bodies, std::back_inserter(column), value_of);
    };
    // The device waits meanwhile, mostly for fresh pages, which threads can fetch side by side.
#pragma omp parallel sections if (bodies.size() >= kFewestBodiesForThreads)
    {
#pragma omp section
      fill(frame.mass, &Body::mass);
#pragma omp section
      fill(frame.position, [this](const Body& body) { return plus(body.position, state_.origin); });
#pragma omp section
      fill(frame.velocity, &Body::velocity);
    }
    return frame;
  }

  UnitSystem units_;
  Gravity gravity_;
  Timeline timeline_;
  Device device_;
  Ranks ranks_;
  std::int64_t stretch_;
  std::int64_t layout_lifetime_;
  RunState state_;
  std::unique_ptr<Leapfrog> leapfrog_;
};

}  // namespace

std::unique_ptr<Simulation> start_run(const Scene& scene, Device device, const Ranks& ranks,
                                      std::int64_t stretch) {
  std::vector<Body> bodies = assemble_bodies(scene);
  check_bodies(scene, bodies);
  return std::make_unique<Run>(scene, std::move(bodies), device, ranks, stretch);
}

}  // namespace maxton::nbody
