#include "tests/nbody/scenes.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

#include "solver/nbody/plan.hpp"

namespace maxton::nbody::test {

const std::vector<double>& Outcome::column(const std::string& group,
                                           const std::string& name) const {
  for (const Table& table : tables) {
    const auto found = std::ranges::find(table.columns, name, &Column::name);
    if (table.group == group && found != table.columns.end()) return found->values;
  }
  throw std::out_of_range(group + " has no column " + name);
}

FrameSink keep_in(std::vector<BodyFrame>& frames) {
  return [&frames](Frame frame) { frames.push_back(std::get<BodyFrame>(std::move(frame))); };
}

Outcome run(const Scene& scene, Device device) {
  std::vector<BodyFrame> frames;
  const auto simulation = make_plan(scene)->start(device, Ranks{});
  return {maxton::test::run_to_end(*simulation, keep_in(frames)), std::move(frames)};
}

Scene scene_of(Group group, double duration, double step) {
  Scene scene;
  scene.groups = {std::move(group)};
  scene.duration = duration;
  scene.step = step;
  return scene;
}

Scene scene_of(const Bodies& bodies, double duration, double step) {
  return scene_of(Group{bodies}, duration, step);
}

Bodies random_bodies(int count, unsigned seed) {
  std::mt19937 engine(seed);
  std::uniform_real_distribution<double> uniform(-1, 1);
  Bodies bodies;
  for (int i = 0; i < count; ++i) {
    bodies.mass.push_back((1 + 0.9 * uniform(engine)) / count);
    bodies.position.push_back({uniform(engine), uniform(engine), uniform(engine)});
    bodies.velocity.push_back({});
  }
  return bodies;
}

Bodies circular_binary() {
  return {{0.5, 0.5}, {{0.5, 0, 0}, {-0.5, 0, 0}}, {{0, 0.5, 0}, {0, -0.5, 0}}};
}

Bodies read_reference(const std::string& name) {
  const std::string path = "tests/nbody/reference/" + name + ".csv";
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line)) throw std::runtime_error("cannot read " + path);
  Bodies bodies;
  while (std::getline(file, line)) {
    std::ranges::replace(line, ',', ' ');
    std::istringstream row(line);
    row >> bodies.mass.emplace_back();
    for (double& value : bodies.position.emplace_back()) row >> value;
    for (double& value : bodies.velocity.emplace_back()) row >> value;
  }
  return bodies;
}

double largest_distance(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Vec3 apart = minus(a[i], b.at(i));
    const double distance = std::sqrt(dot(apart, apart));
    if (std::isnan(distance)) return distance;
    largest = std::max(largest, distance);
  }
  return largest;
}

}  // namespace maxton::nbody::test
