#include "solver/nbody/groups.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "solver/nbody/plummer.hpp"

namespace maxton::nbody {
namespace {

std::vector<Body> bodies_of(const Group& group, double gravitational_constant) {
  if (const auto* model = std::get_if<PlummerModel>(&group.source)) {
    return draw_plummer(*model, gravitational_constant);
  }
  const auto& given = std::get<Bodies>(group.source);
  std::vector<Body> bodies(given.mass.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    bodies[i] = {given.mass[i], given.position[i], given.velocity[i], {}};
  }
  return bodies;
}

bool is_finite(const Vec3& vector) {
  return std::ranges::all_of(vector, [](double value) { return std::isfinite(value); });
}

}  // namespace

std::int64_t count_of(const Group& group) {
  const auto* model = std::get_if<PlummerModel>(&group.source);
  return model != nullptr ? model->count : std::ssize(std::get<Bodies>(group.source).mass);
}

std::int64_t count_of(const Scene& scene) {
  std::int64_t count = 0;
  for (const Group& group : scene.groups) count += count_of(group);
  return count;
}

std::vector<Body> assemble_bodies(const Scene& scene) {
  std::vector<Body> bodies;
  bodies.reserve(count_of(scene));
  for (const Group& group : scene.groups) {
    for (Body body : bodies_of(group, scene.units.gravitational_constant)) {
      body.position = plus(body.position, group.position_offset);
      body.velocity = plus(body.velocity, group.velocity_offset);
      bodies.push_back(body);
    }
  }
  return bodies;
}

std::string name_bodies(std::span<const int> ids) {
  constexpr std::size_t kMostNamed = 5;
  if (ids.size() == 1) return fmt::format("body {}", ids.front());
  const auto listed = ids.first(std::min(ids.size() - 1, kMostNamed));
  const std::size_t rest = ids.size() - listed.size();
  return fmt::format("bodies {} and {}", fmt::join(listed, ", "),
                     rest == 1 ? std::to_string(ids.back()) : fmt::format("{} more", rest));
}

std::vector<int> non_finite_bodies(std::span<const Body> bodies) {
  std::vector<int> ids;
  for (int id = 0; id < std::ssize(bodies); ++id) {
    const Body& body = bodies[id];
    if (!std::isfinite(body.mass) || !is_finite(body.position) || !is_finite(body.velocity)) {
      ids.push_back(id);
    }
  }
  return ids;
}

}  // namespace maxton::nbody
