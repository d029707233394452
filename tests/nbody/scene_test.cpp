#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "solver/core/errors.hpp"
#include "solver/nbody/plan.hpp"
#include "solver/nbody/plummer.hpp"
#include "tests/nbody/scenes.hpp"

namespace maxton::nbody::test {
namespace {

void expect_refused(const Scene& scene, const std::string& key, const std::string& words) {
  try {
    run(scene);
    ADD_FAILURE() << "the scene ran, though it should fail on " << key;
  } catch (const SceneError& error) {
    EXPECT_EQ(error.key(), key);
    EXPECT_THAT(error.what(), testing::HasSubstr(words));
  }
}

TEST(Plummer, FollowsTheMassProfile) {
  const PlummerModel model{.count = 50'000, .mass = 7, .radius = 3};
  const std::vector<Body> bodies = draw_plummer(model, 1);
  for (const double r : {0.3, 0.6, 1.0, 2.0, 5.0}) {
    double mass = 0;
    for (const Body& body : bodies) {
      if (std::sqrt(dot(body.position, body.position)) < r * model.radius) mass += body.mass;
    }
    EXPECT_NEAR(mass / model.mass, std::pow(r / std::hypot(1, r), 3), 0.007) << r;
  }
}

TEST(Plummer, IsCentredAndInVirialEquilibriumInAnyUnits) {
  const PlummerModel model{.count = 20'000, .mass = 2e34, .radius = 3e16};
  Scene scene = scene_of(Group{model}, 1, 1);
  scene.units.gravitational_constant = 6.6743e-11;
  Totals totals;
  Vec3 moment{};
  for (const Body& body : draw_plummer(model, scene.units.gravitational_constant)) {
    totals.add(totals_of(body, 0));
    moment = plus(moment, body.position, body.mass / model.mass / model.radius);
  }
  const double energy = run(scene).column("diagnostics", "energy").front();
  const double theory = -3 * std::numbers::pi / 64 * scene.units.gravitational_constant *
                        model.mass * model.mass / model.radius;
  EXPECT_NEAR(energy / theory, 1, 0.03);
  EXPECT_NEAR(totals.kinetic / (totals.kinetic - energy), 0.5, 0.01);
  EXPECT_LT(dot(moment, moment), 1e-26);
  EXPECT_LT(dot(totals.momentum, totals.momentum), 1e-26 * model.mass * totals.kinetic);
}

TEST(Plummer, DependsOnTheSeedAlone) {
  const auto draw = [](std::uint64_t seed) {
    return draw_plummer({.count = 10, .seed = seed}, 1).back().velocity;
  };
  EXPECT_EQ(draw(5), draw(5));
  EXPECT_NE(draw(5), draw(6));
}

TEST(Plan, SizesAHugeModelWithoutDrawingIt) {
  Scene scene = scene_of(Group{PlummerModel{.count = 900'000'000}}, 1, 0.01);
  scene.output_every = 0.25;
  const auto plan = make_plan(scene);
  EXPECT_EQ(plan->workload().steps, 100);
  EXPECT_EQ(plan->workload().work_per_step, 8.1e17);
  EXPECT_EQ(plan->workload().frame_bytes, 5 * 56 * 9e8);
  EXPECT_GT(plan->demand(Device::cpu, 1).host_bytes, 1e11);
}

TEST(Plan, KeepsStretchesShortWhenFramesAreFrequent) {
  Scene scene = scene_of(circular_binary(), 1, 1e-3);
  scene.output_every = 1e-3;
  std::vector<BodyFrame> frames;
  EXPECT_FALSE(make_plan(scene)->start(Device::cpu, {})->advance(keep_in(frames)));
  EXPECT_LT(frames.size(), 10);
}

TEST(Plan, AsksForAStepAndSuggestsOne) {
  Scene scene = scene_of(circular_binary(), 10, 1);
  scene.step.reset();
  expect_refused(scene, "time.step", "step = 2e-02");
}

TEST(Plan, NamesCoincidentBodiesUnlessSoftened) {
  Scene scene = scene_of(circular_binary(), 0.01, 0.01);
  scene.groups.push_back({circular_binary(), {-1, 0, 0}});
  expect_refused(scene, "bodies.1", "bodies 1 and 2");
  scene.softening = 0.1;
  EXPECT_EQ(run(scene).ending.failure, "");
}

TEST(Plan, NamesBodiesWithBadValues) {
  Bodies bodies = random_bodies(5, 1);
  bodies.mass[2] = -1;
  expect_refused(scene_of(bodies, 1, 1), "bodies.0", "body 2");
  bodies.velocity[3][1] = std::numeric_limits<double>::quiet_NaN();
  expect_refused(scene_of(bodies, 1, 1), "bodies.0", "body 3");
}

TEST(Plan, RefusesValuesOutOfRange) {
  expect_refused(scene_of(circular_binary(), 0, 1), "time.duration", "above zero");
  expect_refused(scene_of(circular_binary(), 1, 1e-30), "time.step", "longer");
  expect_refused(scene_of(Bodies{}, 1, 1), "bodies.0", "no bodies");
  expect_refused(scene_of(Group{PlummerModel{}}, 1, 1), "bodies.0.count", "at least 1");
}

}  // namespace
}  // namespace maxton::nbody::test
