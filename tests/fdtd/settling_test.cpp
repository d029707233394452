// How runs end that wait for spectra or resonances.

#include <numbers>

#include "tests/fdtd/harness.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/memory_archive.hpp"

namespace maxton::fdtd::test {
namespace {

constexpr double kPi = std::numbers::pi;

/// Waves of 0.8 to 1.25 m along x, from a sheet of current.
Scene line_scene(double length, double source, int points = 21) {
  constexpr double kSpacing = 0.02;
  Scene scene = empty_scene({length, kSpacing, kSpacing}, kSpacing, Boundary::periodic, 0.8, 1.25);
  scene.boundary[0].fill(Boundary::pml);
  scene.sources = {Dipole{"sheet", {source, 0, 0}, 2}};
  set_points(scene, points);
  return scene;
}

Object slab(double from, double to, const Material& material) {
  return {Box{{(from + to) / 2, 0, 0}, {to - from, kInfinity, kInfinity}}, material};
}

/// Two mirrors of quarter-wave pairs for 1 m, half a wave apart, round the origin.
void add_cavity(Scene& scene, int pairs) {
  for (int i = 0; i < pairs; ++i) {
    const double start = 0.25 + 0.35 * i;
    scene.objects.push_back(slab(start, start + 0.1, {"high", 6.25}));
    scene.objects.push_back(slab(-start - 0.1, -start, {"high", 6.25}));
  }
}

/// The most that any power differs from that of a far stricter run, over the largest.
double unsettled_share(Scene scene, const Outcome& outcome, Device device) {
  scene.precision = Precision::float64;
  // A Q of 2,000 takes about as long to fall so far as is allowed by default.
  scene.length = UntilDecayed{1e-7, 1e5 / kLightSpeed};
  const Outcome strict = run(scene, device);
  EXPECT_EQ(strict.ending.reason, "settled");
  return relative_difference(column_of(outcome, "flux", "power"),
                             column_of(strict, "flux", "power"));
}

class Settles : public maxton::test::OnEachDevice {};

TEST_P(Settles, ToTheToleranceUnderAWeakSlowTail) {
  Scene scene = line_scene(4.4, -1.9);
  add_cavity(scene, 4);
  scene.monitors = {Resonances{"mode", {0.1, 0, 0}}};
  const Outcome modes = run(scene, device());
  ASSERT_GT(column_of(modes, "mode", "q").at(0), 1500);
  // The monitor sees little but the pulse, and one frequency lies on the resonance.
  scene.band.points[10] = column_of(modes, "mode", "frequency").at(0);
  scene.monitors = {Flux{"flux", {-2.1, 0, 0}, {0, 1, 1}}};
  for (const double tolerance : {1e-2, 1e-4}) {
    scene.length = UntilDecayed{tolerance};
    const Outcome outcome = run(scene, device());
    EXPECT_EQ(outcome.ending.reason, "settled");
    EXPECT_LT(unsettled_share(scene, outcome, device()), tolerance);
  }
}

TEST_P(Settles, WithoutWaitingForRingingOutsideTheBand) {
  Scene scene = line_scene(4.4, 0.05);
  add_cavity(scene, 4);
  scene.band = {kLightSpeed / 0.95, kLightSpeed / 0.8};
  set_points(scene, 21);
  const std::int64_t ring_down = run(scene, device()).steps;
  scene.monitors = {Flux{"flux", {-2.1, 0, 0}, {0, 1, 1}}};
  const Outcome outcome = run(scene, device());
  EXPECT_LT(outcome.steps, ring_down / 8);
  EXPECT_LT(unsettled_share(scene, outcome, device()), 1e-4);
}

TEST_P(Settles, WithoutChasingRoundingThatFineCellsTrap) {
  Scene scene = empty_scene({0.8, 0.8, 0.8}, 1, Boundary::pml, 1, 1.6);
  scene.spacing.reset();
  scene.resolution = 12;
  scene.refinements = {{Box{{}, {0.04, 0.04, 0.04}}, {0.008, 0.008, 0.008}}};
  scene.mirrored = {true, true, true};
  scene.sources = {Dipole{"dipole", {}, 2}};
  set_points(scene, 21);
  const std::int64_t decayed = run(scene, device()).steps;
  scene.monitors = {Purcell{"own"}};
  scene.length =
      UntilDecayed{.max_duration = 4 * static_cast<double>(decayed) * make_grid(scene).time_step};
  const Outcome outcome = run(scene, device());
  EXPECT_EQ(outcome.ending.reason, "settled");
  for (const double factor : column_of(outcome, "own", "purcell_factor")) {
    EXPECT_NEAR(factor, 1, 0.01);
  }
}

TEST_P(Settles, OnlyAfterALateEchoHasPassed) {
  Scene scene = line_scene(60, -29);
  scene.objects = {slab(29, 31, {"faint", 1.01})};
  scene.monitors = {Flux{"flux", {-29.5, 0, 0}, {0, 1, 1}}};
  EXPECT_LT(unsettled_share(scene, run(scene, device()), device()), 1e-4);
}

TEST_P(Settles, AlsoWhereTheResultIsZero) {
  Scene scene = line_scene(4, -1);
  scene.objects = {slab(1, 1.2, kPec)};
  const std::int64_t decayed = run(scene, device()).steps;
  scene.monitors = {Flux{"behind", {1.5, 0, 0}, {0, 1, 1}}, Flux{"before", {0, 0, 0}, {0, 1, 1}}};
  const Outcome outcome = run(scene, device());
  EXPECT_EQ(outcome.ending.reason, "settled");
  EXPECT_LT(outcome.steps, 3 * decayed / 2);
  EXPECT_EQ(std::ranges::max(column_of(outcome, "behind", "power")), 0);
}

TEST_P(Settles, AHighQModeLongBeforeItHasDecayed) {
  Scene scene = line_scene(5.6, 0.05);
  add_cavity(scene, 6);
  scene.monitors = {Resonances{"mode", {0.1, 0, 0}}};
  const Outcome outcome = run(scene, device());
  EXPECT_EQ(outcome.ending.reason, "settled");
  ASSERT_EQ(column_of(outcome, "mode", "q").size(), 1);
  // Each mirror passes 4 / 6.25^6 of the power, and the mode reaches 1 / 1.5 half-waves into them.
  const double q = kPi * (1 + 1 / 1.5) * std::pow(6.25, 6) / 4;
  EXPECT_NEAR(column_of(outcome, "mode", "q")[0] / q, 1, 0.2);
  EXPECT_LT(static_cast<double>(outcome.steps) * make_grid(scene).time_step * kLightSpeed, q / 100);
}

TEST_P(Settles, ASlabsModesHaveTheirExactFrequencyAndQ) {
  Scene scene = line_scene(2, 0.13);
  scene.spacing = Vec3{0.002, 1, 1};
  scene.objects = {slab(-0.5, 0.5, {"dense", 12.25})};
  scene.monitors = {Resonances{"modes", {0.21, 0, 0}}};
  const Outcome outcome = run(scene, device());
  ASSERT_EQ(column_of(outcome, "modes", "q").size(), 3);
  for (int i = 0; i < 3; ++i) {
    const double order = 6 + i;
    EXPECT_NEAR(column_of(outcome, "modes", "frequency")[i] / (order * kLightSpeed / 7), 1, 2e-4);
    EXPECT_NEAR(column_of(outcome, "modes", "q")[i] / (order * kPi / 2 / std::log(4.5 / 2.5)), 1,
                2e-3);
  }
}

TEST_P(Settles, AClosedLosslessBoxByItsModes) {
  Scene scene = empty_scene({1, 0.8, 0.025}, 0.025, Boundary::pec, 0.6, 1.4);
  scene.boundary[2].fill(Boundary::periodic);
  scene.sources = {Dipole{"line", {0.13, 0.17, 0}, 2}};
  scene.monitors = {Resonances{"modes", {-0.21, 0.09, 0}}};
  const Outcome outcome = run(scene, device());
  EXPECT_EQ(outcome.ending.reason, "settled");
  const std::vector<std::array<int, 2>> modes = {{1, 1}, {2, 1}, {1, 2}, {2, 2}, {3, 1}};
  ASSERT_EQ(column_of(outcome, "modes", "frequency").size(), modes.size());
  for (std::size_t i = 0; i < modes.size(); ++i) {
    const double exact = kLightSpeed / 2 * std::hypot(modes[i][0], modes[i][1] / 0.8);
    EXPECT_NEAR(column_of(outcome, "modes", "frequency")[i] / exact, 1, 1e-3);
    EXPECT_EQ(column_of(outcome, "modes", "q")[i], kInfinity);
  }
}

TEST_P(Settles, OnTheSameStepAndBitsAfterACheckpointAnywhere) {
  Scene scene = line_scene(3, 0.05, 5);
  add_cavity(scene, 1);
  scene.monitors = {Flux{"flux", {-1.1, 0, 0}, {0, 1, 1}}, Field{"field"}, Purcell{"own"},
                    Resonances{"mode", {0.1, 0, 0}}};
  const Outcome unbroken = run(scene, device());
  const FrameSink no_frames;
  auto simulation = make_plan(scene)->start(device(), {});
  std::optional<Ending> ending;
  for (int stretch = 1; !(ending = simulation->advance(no_frames)); ++stretch) {
    if (stretch % 7 != 0) continue;
    maxton::test::MemoryArchive archive;
    simulation->transfer(archive);
    archive.start_loading();
    simulation = make_plan(scene)->start(device(), {});
    simulation->transfer(archive);
  }
  expect_same({{*ending, simulation->progress().steps, simulation->tables()}, {}}, unbroken);

  scene.length = UntilDecayed{.max_duration = 0.6 * static_cast<double>(unbroken.steps) *
                                              make_grid(scene).time_step};
  EXPECT_EQ(run(scene, device()).ending.reason, "unsettled");
}

MAXTON_ON_EACH_DEVICE(Settles);

}  // namespace
}  // namespace maxton::fdtd::test
