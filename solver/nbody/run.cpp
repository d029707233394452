#include "solver/nbody/run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "solver/core/errors.hpp"
#include "solver/nbody/diagnostics.hpp"
#include "solver/nbody/groups.hpp"
#include "solver/nbody/leapfrog.hpp"
#include "solver/nbody/timeline.hpp"
#include "solver/nbody/validation.hpp"

namespace maxton::nbody {
namespace {

constexpr double kGrossEnergyError = 0.1;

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

std::unique_ptr<Leapfrog> make_leapfrog(Device device, const std::vector<Body>& bodies,
                                        Precision precision) {
  if constexpr (kBuiltWithCuda) {
    if (device == Device::cuda) return gpu::make_leapfrog(bodies, precision);
  }
  return cpu::make_leapfrog(bodies, precision);
}

double total_mass(std::span<const Body> bodies) {
  return std::accumulate(bodies.begin(), bodies.end(), 0.0,
                         [](double sum, const Body& body) { return sum + body.mass; });
}

class Run final : public Simulation {
 public:
  Run(const Scene& scene, std::vector<Body> bodies, Device device, std::int64_t stretch)
      : units_(scene.units),
        gravity_{scene.units.gravitational_constant, scene.softening, scene.precision},
        timeline_(scene),
        stretch_(stretch),
        layout_lifetime_(layout_lifetime(std::ssize(bodies))),
        origin_(nearby_origin(bodies)),
        diagnostics_(total_mass(bodies), origin_) {
    for (Body& body : bodies) body.position = minus(body.position, origin_);
    leapfrog_ = make_leapfrog(device, bodies, gravity_.precision);
    leapfrog_->adopt(lay_out(bodies, gravity_));
    leapfrog_->take_steps(1, 0, true);
    diagnostics_.record(0, leapfrog_->totals());
    if (!diagnostics_.is_finite()) throw SceneError("bodies", overflow().failure);
    first_frame_ = frame_of(bodies, 0);
  }

  std::optional<Ending> advance(const FrameSink& sink) override {
    const std::int64_t limit = std::min(steps_ + stretch_, timeline_.steps());
    if (frames_sent_ == 0) {
      sink(std::move(first_frame_));
      frames_sent_ = 1;
    }
    while (steps_ < limit) {
      const std::int64_t next_frame = timeline_.frame(frames_sent_).steps;
      auto failure =
          next_frame == steps_ ? step_over_frames(sink) : step_towards(std::min(limit, next_frame));
      if (failure) return failure;
      send_frames_on_step(sink);
    }
    if (steps_ < timeline_.steps()) return std::nullopt;
    return Ending{"duration", ""};
  }

  [[nodiscard]] Progress progress() const override {
    return {steps_, static_cast<double>(steps_) / static_cast<double>(timeline_.steps()),
            fmt::format("energy error {:.0e}", diagnostics_.energy_error())};
  }

  [[nodiscard]] std::vector<Table> tables() override {
    return {bodies_table(frame_of(leapfrog_->bodies(), now())), diagnostics_.table(units_)};
  }

 private:
  [[nodiscard]] double now() const { return timeline_.time_after(steps_); }

  /// Steps as far as `target`, or as the first thing that falls due on the way.
  std::optional<Ending> step_towards(std::int64_t target) {
    const std::int64_t next_row = timeline_.row_after(steps_);
    const std::int64_t next_layout = next_multiple(steps_, layout_lifetime_);
    const std::int64_t last_step = std::max(timeline_.steps() - 1, steps_ + 1);
    const std::int64_t stop = std::min({target, next_row, next_layout, last_step});
    leapfrog_->take_steps(stop - steps_, timeline_.step_after(steps_), stop == next_row);
    steps_ = stop;
    if (stop == next_row) {
      diagnostics_.record(now(), leapfrog_->totals());
      if (!diagnostics_.is_finite()) return overflow();
      if (diagnostics_.energy_error() > kGrossEnergyError) return lost_energy();
    }
    // Double precision needs neither a fresh order nor a fresh scale.
    if (stop == next_layout && gravity_.precision == Precision::float32) {
      const std::span bodies = leapfrog_->bodies();
      if (!non_finite_bodies(bodies).empty()) return overflow();
      leapfrog_->adopt(lay_out(bodies, gravity_));
    }
    return std::nullopt;
  }

  /// Takes one step, and interpolates the frames that fall inside it.
  std::optional<Ending> step_over_frames(const FrameSink& sink) {
    const std::int64_t start = steps_;
    const std::span current = leapfrog_->bodies();
    const std::vector<Body> before(current.begin(), current.end());
    if (auto failure = step_towards(start + 1)) return failure;
    const std::span after = leapfrog_->bodies();
    std::vector<Body> between(before.size());
    for (; timeline_.frame(frames_sent_).steps == start; ++frames_sent_) {
      const Moment moment = timeline_.frame(frames_sent_);
      for (std::size_t i = 0; i < between.size(); ++i) {
        between[i] =
            within_step(before[i], after[i], moment.remainder, timeline_.step_after(start));
      }
      sink(frame_of(between, moment.time));
    }
    return std::nullopt;
  }

  void send_frames_on_step(const FrameSink& sink) {
    for (; frames_sent_ < timeline_.frames(); ++frames_sent_) {
      const Moment moment = timeline_.frame(frames_sent_);
      if (moment.steps != steps_ || moment.remainder != 0) return;
      sink(frame_of(leapfrog_->bodies(), moment.time));
    }
  }

  [[nodiscard]] BodyFrame frame_of(std::span<const Body> bodies, double time) const {
    BodyFrame frame{time, units_, {}, {}, {}};
    frame.mass.reserve(bodies.size());
    frame.position.reserve(bodies.size());
    frame.velocity.reserve(bodies.size());
    for (const Body& body : bodies) {
      frame.mass.push_back(body.mass);
      frame.position.push_back(plus(body.position, origin_));
      frame.velocity.push_back(body.velocity);
    }
    return frame;
  }

  /// The two bodies that move fastest, which after a botched encounter are those that met.
  std::string name_fastest() {
    const std::span bodies = leapfrog_->bodies();
    std::vector<int> ids(bodies.size());
    std::iota(ids.begin(), ids.end(), 0);
    const auto named = std::min<std::ptrdiff_t>(2, std::ssize(ids));
    std::ranges::partial_sort(ids, ids.begin() + named, std::greater{}, [&bodies](int id) {
      return dot(bodies[id].velocity, bodies[id].velocity);
    });
    ids.resize(named);
    std::ranges::sort(ids);
    return name_bodies(ids);
  }

  Ending overflow() {
    const std::vector<int> ids = non_finite_bodies(leapfrog_->bodies());
    const std::string what = ids.empty()
                                 ? "the energy or angular momentum, led by " + name_fastest() + ","
                                 : "the state of " + name_bodies(ids);
    return {"non_finite", fmt::format("{} is not finite at time {:g}; check the units of the "
                                      "masses, positions, velocities and time.step",
                                      what, now())};
  }

  Ending lost_energy() {
    return {"energy_error",
            fmt::format("the energy is off by {:.3g} % at time {:g}, so the orbits are wrong: the "
                        "step is too long for a close encounter (the fastest are now {}); shorten "
                        "time.step, or raise gravity.softening",
                        100 * diagnostics_.energy_error(), now(), name_fastest())};
  }

  UnitSystem units_;
  Gravity gravity_;
  Timeline timeline_;
  std::int64_t stretch_;
  std::int64_t layout_lifetime_;
  /// The integrator's positions are measured from this point of the scene.
  Vec3 origin_;
  Diagnostics diagnostics_;
  std::unique_ptr<Leapfrog> leapfrog_;
  BodyFrame first_frame_;
  std::int64_t steps_ = 0;
  std::int64_t frames_sent_ = 0;
};

}  // namespace

std::unique_ptr<Simulation> start_run(const Scene& scene, Device device, std::int64_t stretch) {
  std::vector<Body> bodies = assemble_bodies(scene);
  check_bodies(scene, bodies);
  return std::make_unique<Run>(scene, std::move(bodies), device, stretch);
}

}  // namespace maxton::nbody
