#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "tests/nbody/scenes.hpp"
#include "tests/support/devices.hpp"

namespace maxton::nbody::test {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::HasSubstr;

double reference_error(const std::string& name, double duration, double step, double softening,
                       Device device) {
  Scene scene = scene_of(read_reference(name + "_ic"), duration, step);
  scene.softening = softening;
  return largest_distance(run(scene, device).frames.back().position,
                          read_reference(name + "_final").position);
}

/// How far the vectors in a column stray from the first.
double drift(const std::vector<double>& values) {
  double largest = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    largest = std::max(largest, std::abs(values[i] - values[i % 3]));
  }
  return largest;
}

Scene small_cluster(double duration, double step) {
  Scene scene = scene_of(Group{PlummerModel{.count = 300}, {1, 2, 3}, {0.1, 0, 0}}, duration, step);
  scene.softening = 0.05;
  return scene;
}

class Orbits : public maxton::test::OnEachDevice {};
MAXTON_ON_EACH_DEVICE(Orbits);

TEST_P(Orbits, ConvergeAtSecondOrderToTheReferences) {
  struct Case {
    std::string name;
    double duration, step, softening, most_error;
  };
  for (const auto& [name, duration, step, softening, most_error] :
       {Case{"plummer256", 1, 1e-3, 0.01, 6e-5}, Case{"figure8", 63.2591398, 4e-3, 0, 1e-3},
        Case{"outer_planets", 6283.0666414875, 0.2, 0, 0.5}}) {
    const double coarse = reference_error(name, duration, step, softening, device());
    const double fine = reference_error(name, duration, step / 2, softening, device());
    EXPECT_LT(coarse, most_error) << name;
    EXPECT_NEAR(coarse / fine, 4, 0.1) << name;
  }
}

TEST_P(Orbits, ConserveEnergyAndMomenta) {
  for (const Precision precision : kPrecisions) {
    Scene scene = small_cluster(1, 2e-3);
    scene.precision = precision;
    const Outcome outcome = run(scene, device());
    const double rounding = precision == Precision::float32 ? 1e-7 : 1e-13;
    const std::vector<double>& energy = outcome.column("diagnostics", "energy");
    EXPECT_THAT(energy, Each(DoubleNear(energy.front(), 1e-6)));
    EXPECT_LT(drift(outcome.column("diagnostics", "momentum")), rounding);
    EXPECT_LT(drift(outcome.column("diagnostics", "angular_momentum")), rounding);
  }
}

TEST_P(Orbits, DoNotDependOnTheOutputTimes) {
  Scene scene = small_cluster(0.5, 0.01);
  scene.precision = Precision::float32;
  const Outcome plain = run(scene, device());
  scene.output_every = 0.0037;
  const Outcome watched = run(scene, device());
  EXPECT_EQ(watched.frames.back().position, plain.frames.back().position);
  EXPECT_EQ(watched.column("diagnostics", "energy"), plain.column("diagnostics", "energy"));
}

TEST_P(Orbits, SurviveBeingSortedAgainInSinglePrecision) {
  Scene scene = scene_of(Group{PlummerModel{.count = 200}}, 0.42, 1e-4);
  scene.softening = 0.05;
  const Outcome exact = run(scene, device());
  scene.precision = Precision::float32;
  EXPECT_LT(
      largest_distance(run(scene, device()).frames.back().position, exact.frames.back().position),
      1e-6);
}

TEST_P(Orbits, FailWhenAnEncounterRuinsTheEnergy) {
  Bodies falling = circular_binary();
  falling.velocity = {{}, {}};
  const Outcome outcome = run(scene_of(falling, 3, 1e-3), device());
  EXPECT_EQ(outcome.ending.reason, "energy_error");
  EXPECT_THAT(outcome.ending.failure, HasSubstr("bodies 0 and 1"));
  EXPECT_THAT(outcome.ending.failure, HasSubstr("shorten time.step"));
  EXPECT_LT(outcome.steps, 1200);
}

TEST_P(Orbits, FailWhenTheStateOverflows) {
  const Bodies runaway{{1}, {{0, 0, 0}}, {{1e150, 0, 0}}};
  const Outcome outcome = run(scene_of(runaway, 1e160, 1e159), device());
  EXPECT_EQ(outcome.ending.reason, "non_finite");
  EXPECT_THAT(outcome.ending.failure, HasSubstr("body 0"));
}

TEST(Frames, FallExactlyOnTheirTimesAndOnTheOrbit) {
  Scene scene = scene_of(circular_binary(), 1.0005, 1e-3);
  scene.output_every = 0.1234;
  const Outcome outcome = run(scene);
  ASSERT_EQ(outcome.frames.size(), 10);
  for (int i = 0; i < 10; ++i) {
    const BodyFrame& frame = outcome.frames[i];
    EXPECT_EQ(frame.time, i == 9 ? 1.0005 : i * 0.1234);
    const Vec3 arm{std::cos(frame.time) / 2, std::sin(frame.time) / 2, 0};
    EXPECT_LT(
        largest_distance({frame.position[0], frame.velocity[0]}, {arm, cross({0, 0, 1}, arm)}),
        2e-7);
  }
  EXPECT_EQ(outcome.column("diagnostics", "time").front(), 0);
  EXPECT_EQ(outcome.column("diagnostics", "time").back(), 1.0005);
}

TEST(Frames, AreNotDoubledByRounding) {
  Scene scene = scene_of(circular_binary(), 0.9, 0.01);
  scene.output_every = 0.3;
  EXPECT_EQ(run(scene).frames.size(), 4);
}

TEST(Steps, CoverTheDurationWithNoneAddedByRounding) {
  EXPECT_EQ(run(scene_of(circular_binary(), 1, 1e-3)).steps, 1000);
  EXPECT_EQ(run(scene_of(circular_binary(), 0.07, 0.01)).steps, 7);
  EXPECT_EQ(run(scene_of(circular_binary(), 0.071, 0.01)).steps, 8);
  EXPECT_EQ(run(scene_of(circular_binary(), 0.01, 5)).steps, 1);
}

TEST(EnergyGuard, LetsCoarseAndParabolicOrbitsPass) {
  EXPECT_EQ(run(scene_of(circular_binary(), 20, 0.5)).ending.failure, "");
  Bodies parabolic = circular_binary();
  for (Vec3& velocity : parabolic.velocity) velocity = scaled(velocity, std::numbers::sqrt2);
  EXPECT_EQ(run(scene_of(parabolic, 100, 0.1)).ending.failure, "");
}

TEST(Results, AreInTheInputsFrameEvenFarFromItsOrigin) {
  const Vec3 far{1e9, 0, 0};
  const Outcome near = run(scene_of(circular_binary(), 1, 1e-5));
  const Outcome moved = run(scene_of(Group{circular_binary(), far, {0, 0, 2}}, 1, 1e-5));
  EXPECT_EQ(moved.frames.front().position[0], (Vec3{1e9 + 0.5, 0, 0}));
  const Vec3 expected = plus(near.frames.back().position[1], plus(far, {0, 0, 2}));
  EXPECT_LT(largest_distance({moved.frames.back().position[1]}, {expected}), 2e-7);
  EXPECT_THAT(moved.column("bodies", "id"), testing::ElementsAre(0, 1));
  EXPECT_DOUBLE_EQ(moved.column("diagnostics", "angular_momentum")[1], -2e9);
  EXPECT_DOUBLE_EQ(moved.column("diagnostics", "energy")[0], 2 - 0.125);
}

}  // namespace
}  // namespace maxton::nbody::test
