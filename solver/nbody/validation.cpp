#include "solver/nbody/validation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "solver/core/errors.hpp"
#include "solver/nbody/groups.hpp"

namespace maxton::nbody {
namespace {

constexpr std::int64_t kMostBodies = 1'000'000'000;
constexpr double kMostSteps = 1e15;
constexpr double kMostFrames = 1e9;
/// Models with more bodies than this take too long to draw for a mere check.
constexpr std::int64_t kMostDrawnEarly = 100'000;

void require_positive(const std::string& key, double value) {
  if (!std::isfinite(value) || value <= 0) {
    throw SceneError(key, fmt::format("must be a finite number above zero, not {}", value));
  }
}

void check_interval(const std::string& key, double interval, double duration, double most) {
  require_positive(key, interval);
  if (duration / interval > most) {
    throw SceneError(key, fmt::format("{} fits into the duration {:.3g} times, and the limit is "
                                      "{:g}; make it longer",
                                      interval, duration / interval, most));
  }
}

void check_group(const Group& group, const std::string& key) {
  if (const auto* model = std::get_if<PlummerModel>(&group.source)) {
    if (model->count < 1) throw SceneError(key + ".count", "must be at least 1");
    require_positive(key + ".mass", model->mass);
    require_positive(key + ".radius", model->radius);
    return;
  }
  const auto& given = std::get<Bodies>(group.source);
  if (given.mass.empty()) throw SceneError(key, "holds no bodies; add some, or remove the group");
  if (given.position.size() != given.mass.size() || given.velocity.size() != given.mass.size()) {
    throw SceneError(key, "needs one position and one velocity for each mass");
  }
}

/// An error about some bodies, placed at the group of the last of them.
SceneError body_error(const Scene& scene, const std::vector<int>& ids, const std::string& fault) {
  std::size_t group = 0;
  for (std::int64_t id = ids.back(); id >= count_of(scene.groups[group]); ++group) {
    id -= count_of(scene.groups[group]);
  }
  return {fmt::format("bodies.{}", group),
          fmt::format("{} (counting from 0, in input order): {}", name_bodies(ids), fault)};
}

/// Massless bodies may share a place, as they do not attract each other.
void check_separation(const Scene& scene, std::span<const Body> bodies) {
  std::vector<std::tuple<Vec3, bool, int>> sorted;
  sorted.reserve(bodies.size());
  for (int id = 0; id < std::ssize(bodies); ++id) {
    sorted.emplace_back(bodies[id].position, bodies[id].mass == 0, id);
  }
  std::ranges::sort(sorted);
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    const auto& [place, is_massless, id] = sorted[i - 1];
    if (is_massless || place != std::get<Vec3>(sorted[i])) continue;
    const int other = std::get<int>(sorted[i]);
    throw body_error(scene, {std::min(id, other), std::max(id, other)},
                     fmt::format("they coincide at ({}), so the force between them is infinite; "
                                 "move one, or set gravity.softening",
                                 fmt::join(place, ", ")));
  }
}

/// A step that resolves the quickest encounter in a sample of the bodies.
double suggest_step(Scene scene) {
  constexpr std::int64_t kSample = 2000;
  constexpr double kStepsPerEncounter = 50;
  for (Group& group : scene.groups) {
    if (auto* model = std::get_if<PlummerModel>(&group.source)) {
      model->count = std::min(model->count, kSample);
    }
  }
  const std::vector<Body> bodies = assemble_bodies(scene);
  const std::size_t stride = 1 + bodies.size() / kSample;
  double quickest = scene.duration;
  for (std::size_t i = 0; i < bodies.size(); i += stride) {
    for (std::size_t j = 0; j < i; j += stride) {
      const Vec3 apart = minus(bodies[i].position, bodies[j].position);
      const double distance = std::sqrt(dot(apart, apart) + scene.softening * scene.softening);
      const double pull = scene.units.gravitational_constant * (bodies[i].mass + bodies[j].mass);
      const double fall_time = distance * std::sqrt(distance / pull);
      if (fall_time > 0) quickest = std::min(quickest, fall_time);
    }
  }
  return quickest / kStepsPerEncounter;
}

}  // namespace

void check_scene(const Scene& scene) {
  require_positive("units", scene.units.gravitational_constant);
  require_positive("time.duration", scene.duration);
  if (scene.softening != 0) require_positive("gravity.softening", scene.softening);
  if (scene.output_every) {
    check_interval("output.every", *scene.output_every, scene.duration, kMostFrames);
  }

  if (scene.groups.empty()) throw SceneError("bodies", "there are none; add a [[bodies]] group");
  std::int64_t total = 0;
  std::int64_t drawn = 0;
  for (std::size_t index = 0; index < scene.groups.size(); ++index) {
    const Group& group = scene.groups[index];
    const std::string key = fmt::format("bodies.{}", index);
    check_group(group, key);
    if (count_of(group) > kMostBodies - total) {
      throw SceneError(key, fmt::format("a scene holds at most {} bodies; use fewer", kMostBodies));
    }
    total += count_of(group);
    if (std::holds_alternative<PlummerModel>(group.source)) drawn += count_of(group);
  }
  if (drawn <= kMostDrawnEarly) check_bodies(scene, assemble_bodies(scene));

  if (!scene.step) {
    throw SceneError("time.step", fmt::format("leapfrog needs a step; for these bodies, try "
                                              "step = {:.0e}",
                                              suggest_step(scene)));
  }
  check_interval("time.step", *scene.step, scene.duration, kMostSteps);
}

void check_bodies(const Scene& scene, std::span<const Body> bodies) {
  if (const std::vector<int> ids = non_finite_bodies(bodies); !ids.empty()) {
    throw body_error(scene, ids, "mass, position and velocity must be finite numbers");
  }
  const auto negative = std::ranges::find_if(bodies, [](const Body& b) { return b.mass < 0; });
  if (negative != bodies.end()) {
    throw body_error(scene, {static_cast<int>(negative - bodies.begin())},
                     fmt::format("a mass must be zero or more, not {}", negative->mass));
  }
  if (scene.softening == 0) check_separation(scene, bodies);
}

}  // namespace maxton::nbody
