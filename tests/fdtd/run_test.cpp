// How runs are refused, sized, watched and ended.

#include <gmock/gmock.h>

#include "solver/core/errors.hpp"
#include "tests/fdtd/harness.hpp"
#include "tests/support/devices.hpp"

namespace maxton::fdtd::test {
namespace {

using testing::HasSubstr;

Scene small_scene() {
  Scene scene = empty_scene({12, 10, 8}, 1, Boundary::pml, 20, 40);
  scene.sources = {Dipole{"dipole", {0.3, 0.2, 0.1}, 2}};
  scene.monitors = {Probe{"probe", {3.5, -2.5, 1.5}}};
  return scene;
}

template <class Change>
std::string refusal(const Change& change) {
  Scene scene = small_scene();
  change(scene);
  try {
    make_plan(scene);
  } catch (const SceneError& error) {
    return error.key();
  }
  return "accepted";
}

TEST(Refusals, NameTheKeyAtFault) {
  EXPECT_EQ(refusal([](Scene& s) { std::get<Dipole>(s.sources[0]).position[1] = 5.1; }),
            "sources.0.position");
  EXPECT_EQ(refusal([](Scene& s) { std::get<Dipole>(s.sources[0]).amplitude = 0; }), "sources");
  EXPECT_EQ(refusal([](Scene& s) { s.objects = {{Sphere{{}, 3}, kPec}}; }), "sources.0.position");
  EXPECT_EQ(refusal([](Scene& s) { s.monitors = {Probe{"far", {0, 0, -9}}}; }),
            "monitors.0.position");
  EXPECT_EQ(refusal([](Scene& s) { s.band.high *= 10; }), "grid.spacing");
  EXPECT_EQ(refusal([](Scene& s) { s.objects = {{Sphere{{}, 3}, {"dense", 100}}}; }),
            "grid.spacing");
  EXPECT_EQ(refusal([](Scene& s) { s.spacing = Vec3{1e-9, 1e-9, 1e-9}; }), "grid.spacing");
  EXPECT_EQ(refusal([](Scene& s) { s.objects = {{Sphere{{9, 0, 0}, 2}, kPec}}; }), "objects.0");
  EXPECT_EQ(refusal([](Scene& s) { s.objects = {{Sphere{{3.5, 3.5, 2.5}, 0.2}, kPec}}; }),
            "objects.0");
  EXPECT_EQ(refusal([](Scene& s) { s.objects = {{Box{{}, {2, 2, 0}}, {"film", 4}}}; }),
            "objects.0");
  EXPECT_EQ(refusal([](Scene& s) { s.length = UntilDecayed{1e-9}; }), "time.tolerance");
}

TEST(Refusals, AClosedSceneNeedsLossOrALength) {
  const auto close = [](Scene& s) { s.boundary.fill({Boundary::pec, Boundary::pmc}); };
  EXPECT_EQ(refusal(close), "time");
  EXPECT_EQ(refusal([&](Scene& s) { close(s), s.background.conductivity = 1e-4; }), "accepted");
  EXPECT_EQ(refusal([&](Scene& s) { close(s), s.length = Interval{Steps{10}}; }), "accepted");
}

TEST(Grids, FitTheSizeExactly) {
  Scene scene = small_scene();
  scene.region.size = {3, 3.01, 0.3 + 1e-12};
  scene.spacing = Vec3{0.1, 0.1, 0.1};
  const Grid grid = make_grid(scene);
  EXPECT_EQ(grid.axes[0].cells, 50);
  EXPECT_EQ(grid.axes[1].cells, 51);
  EXPECT_EQ(grid.axes[2].cells, 23);
  EXPECT_DOUBLE_EQ(grid.axes[1].finest, 3.01 / 31);
}

TEST(Grids, ResolveTheWavelengthAndTheRegionWhenUniform) {
  Scene scene = small_scene();
  scene.layout = Layout::uniform;
  scene.spacing.reset();
  EXPECT_DOUBLE_EQ(make_grid(scene).axes[0].finest, 12.0 / 20);
  scene.background = {"glass", 4};
  EXPECT_DOUBLE_EQ(make_grid(scene).axes[0].finest, 10.0 / 20);
}

TEST(Grids, AreSizedPast32BitsWithoutBeingAllocated) {
  Scene scene = small_scene();
  scene.region.size = {2980, 2980, 2980};
  const auto plan = make_plan(scene);
  EXPECT_EQ(plan->workload().items, 27'000'000'000);
  EXPECT_NEAR(plan->demand(Device::cpu, 1).host_bytes / 27e9, 24.5, 0.5);
  EXPECT_NEAR(plan->demand(Device::cuda, 64).gpu_bytes * 64 / 27e9, 54, 4);
}

class Runs : public maxton::test::OnEachDevice {};

TEST_P(Runs, StopOnceMoreStepsWouldChangeNothing) {
  Scene scene = small_scene();
  scene.objects = {{Sphere{{}, 3.5}, {"resonator", 12}}};
  const Outcome automatic = run(scene, device());
  EXPECT_EQ(automatic.ending.reason, "decayed");
  scene.length = Interval{Steps{4 * automatic.steps}};
  const Signal longer = probe_signal(run(scene, device()), "probe", 2);
  for (const double frequency : {scene.band.low, scene.band.center(), scene.band.high}) {
    const auto ratio =
        probe_signal(automatic, "probe", 2).phasor(frequency) / longer.phasor(frequency);
    EXPECT_LT(std::abs(ratio - 1.0), 1e-3);
  }
}

TEST_P(Runs, WaitForAProbeWhereTheFieldIsWeakAndLate) {
  Scene scene = empty_scene({2, 2, 0.1}, 0.1, Boundary::pml, 1.5, 300);
  scene.boundary[2].fill(Boundary::periodic);
  scene.background = {"brine", 1, 0.3};
  scene.sources = {Dipole{"dipole", {}, 2}};
  scene.monitors = {Probe{"probe", {0.9, 0, 0}}};
  const Outcome outcome = run(scene, device());
  const Signal field = probe_signal(outcome, "probe", 2);
  EXPECT_EQ(outcome.ending.reason, "decayed");
  EXPECT_LT(std::abs(field.value.back()), 1e-3 * field.peak());
}

TEST_P(Runs, StopFarBelowTheWavelengthInSinglePrecision) {
  Scene scene = empty_scene({0.4, 0.4, 0.4}, 0.1, Boundary::pml, 100, 100);
  scene.sources = {Dipole{"dipole", {}, 2}};
  EXPECT_EQ(run(scene, device()).ending.reason, "decayed");
}

TEST_P(Runs, SayWhenTheyEndUnsettled) {
  Scene scene = small_scene();
  scene.length = UntilDecayed{.max_duration = 50 / kLightSpeed};
  const Ending ending = run(scene, device()).ending;
  EXPECT_EQ(ending.reason, "unsettled");
  EXPECT_THAT(ending.failure, HasSubstr("max_duration"));
}

TEST_P(Runs, StopWhenTheFieldsGrowAndSayWhere) {
  // Past the stable time step, growth starts where waves are fastest.
  Scene scene = small_scene();
  scene.background = {"host", 4};
  scene.objects = {{Sphere{{}, 3}, {"bubble", 1}}};
  scene.length = Interval{Steps{100'000}};
  const Outcome outcome = run(scene, device(), {.courant = 1.1});
  EXPECT_EQ(outcome.ending.reason, "unstable");
  EXPECT_THAT(outcome.ending.failure, HasSubstr("\"bubble\""));
  EXPECT_LT(outcome.steps, 2000);
}

TEST_P(Runs, StayQuietWithMetalAndDielectricInTheAbsorber) {
  Scene scene = small_scene();
  scene.objects = {{Box{{0, 0, -3}, {kInfinity, kInfinity, 2}}, {"board", 9}},
                   {Box{{0, 0, -2}, {kInfinity, 2, 0}}, kPec}};
  scene.length = Interval{Steps{20'000}};
  const Signal field = probe_signal(run(scene, device()), "probe", 2);
  EXPECT_LT(std::abs(field.value.back()), 1e-5 * field.peak());
}

TEST_P(Runs, GiveSnapshotsAndProbesOnePlaceAndTime) {
  for (const Boundary sides : {Boundary::pml, Boundary::pmc, Boundary::periodic}) {
    Scene scene = small_scene();
    scene.boundary.fill({sides, sides});
    scene.length = Interval{Steps{140}};
    scene.monitors = {Probe{"probe", {5.5, -2.5, 3.5}}, Snapshot{.name = "slice",
                                                                 .every = Steps{70},
                                                                 .center = Vec3{1, 0, 3.5},
                                                                 .size = Vec3{kInfinity, 5, 0},
                                                                 .stride = {1, 2, 1}}};
    const Outcome outcome = run(scene, device());
    ASSERT_EQ(outcome.frames.size(), 2);
    const StoredFrame& last = outcome.frames.back();
    EXPECT_EQ(last.axes[0].size(), 12);
    EXPECT_THAT(last.axes[1], testing::ElementsAre(-2.5, -0.5, 1.5));
    EXPECT_THAT(last.axes[2], testing::ElementsAre(3.5));
    for (int c = 0; c < kComponents; ++c) {
      const Signal signal = probe_signal(outcome, "probe", c);
      ASSERT_EQ(signal.time.size(), 140);
      EXPECT_EQ(signal.time.back(), last.time);
      EXPECT_NEAR(last.fields[c / 3][11 * 3 + c % 3], signal.value.back(),
                  1e-5 * probe_signal(outcome, "probe", c / 3 * 3).peak());
    }
  }
}

TEST_P(Runs, TakeTimedFramesWithoutDrift) {
  Scene scene = small_scene();
  const double time_step = make_grid(scene).time_step;
  scene.length = Interval{Seconds{104 * time_step}};
  scene.monitors = {Snapshot{"movie", Seconds{10.4 * time_step}}};
  const Outcome outcome = run(scene, device());
  ASSERT_EQ(outcome.frames.size(), 10);
  for (int i = 0; i < 10; ++i) EXPECT_NEAR(outcome.frames[i].time / time_step, 10.4 * (i + 1), 0.5);
}

MAXTON_ON_EACH_DEVICE(Runs);

}  // namespace
}  // namespace maxton::fdtd::test
