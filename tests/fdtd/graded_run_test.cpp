// What grading does to the fields.

#include <gtest/gtest.h>

#include <numbers>

#include "tests/fdtd/harness.hpp"
#include "tests/support/devices.hpp"

namespace maxton::fdtd::test {
namespace {

class GradedRuns : public maxton::test::OnEachDevice {
 protected:
  double resonance(const Scene& scene, double guess) {
    return probe_signal(run(scene, device()), "probe", 2).resonance_near(guess);
  }
};

/// The lowest mode of a box of 1 by 0.8 m, in two dimensions.
const double kBoxFrequency = kLightSpeed / 2 * std::hypot(1, 1 / 0.8);

Scene flat_box(double spacing) {
  Scene scene = empty_scene({1, 0.8, 1e-4}, spacing, Boundary::pec, 1.1, 1.6);
  scene.boundary[2].fill(Boundary::periodic);
  scene.length = Interval{Seconds{30 / kBoxFrequency}};
  scene.sources = {Dipole{"dipole", {-0.1, 0.05, 0}, 2}};
  scene.monitors = {Probe{"probe", {0.12, -0.07, 0}}};
  return scene;
}

TEST_P(GradedRuns, ConvergeAtSecondOrder) {
  std::vector<double> errors;
  for (const double resolution : {20, 40}) {
    Scene scene = flat_box(1);
    scene.spacing.reset();
    scene.resolution = resolution;
    const double fine = 0.25 / resolution;
    scene.refinements = {{{{0.2, -0.1, 0}, {0.1, 0.1, 0}}, {fine, fine, fine}}};
    errors.push_back(std::abs(resonance(scene, kBoxFrequency) / kBoxFrequency - 1));
  }
  EXPECT_LT(errors[1], 5e-4);
  EXPECT_GT(std::log2(errors[0] / errors[1]), 1.8);
  RecordProperty("errors", testing::PrintToString(errors));
}

TEST_P(GradedRuns, ReflectLittleWhereTheCellsShrink) {
  Scene scene = empty_scene({12, 1e-4, 1e-4}, 0.05, Boundary::periodic, 1, 2);
  scene.boundary[0].fill(Boundary::pml);
  scene.pml_cells = 30;
  scene.sources = {Dipole{"sheet", {-5, 0, 0}, 2}};
  scene.monitors = {Probe{"probe", {-4, 0, 0}}};
  // Both runs have the same time step, and the same cells up to the second box.
  const Refinement behind{{{-5.9, 0, 0}, {0.1, 0, 0}}, {0.005, 1, 1}};
  scene.refinements = {behind, {{{-3, 0, 0}, {}}, {0.0499, 1, 1}}};
  const Signal clear = probe_signal(run(scene, device()), "probe", 2);
  scene.refinements.push_back({{{2, 0, 0}, {1.03, 0, 0}}, {0.005, 1, 1}});
  const Signal echoed = probe_signal(run(scene, device()), "probe", 2);
  double worst = 0;
  for (int i = 0; i <= 20; ++i) {
    const double frequency = std::lerp(scene.band.low, scene.band.high, i / 20.0);
    worst = std::max(worst, std::abs(echoed.phasor(frequency) / clear.phasor(frequency) - 1.0));
  }
  // A sudden change from cells of width h to fine ones reflects (kh)² / 16, and there are two.
  EXPECT_LT(worst, 0.75 * 2 * std::pow(2 * std::numbers::pi * 0.05, 2) / 16);
  RecordProperty("decibels", testing::PrintToString(20 * std::log10(worst)));
}

TEST_P(GradedRuns, StayStableAtTheirTimeStep) {
  Scene scene = flat_box(0.05);
  scene.boundary[0].fill(Boundary::periodic);
  scene.boundary[1].fill(Boundary::pmc);
  scene.refinements = {{{{0.49, 0.4, 0}, {}}, {0.004, 0.004, 1}}};
  scene.objects = {{Box{{0.1, 0, 0}, {0.017, 0.2, 1}}, kPec}};
  scene.length = Interval{Steps{30'000}};
  EXPECT_EQ(run(scene, device()).ending.reason, "steps");
}

TEST_P(GradedRuns, GiveSnapshotsTheirOwnCoordinates) {
  Scene scene = flat_box(0.05);
  scene.refinements = {{{{0.2, -0.1, 0}, {0.1, 0.1, 0}}, {0.02, 0.02, 1}}};
  scene.length = Interval{Steps{500}};
  const Grid grid = make_grid(scene);
  const Vec3 center = {grid.axes[0].position(12.5), grid.axes[1].position(9.5), 0};
  scene.monitors = {Probe{"probe", center}, Snapshot{"all", Steps{500}}};
  const Outcome outcome = run(scene, device());
  const StoredFrame& frame = outcome.frames.at(0);
  EXPECT_EQ(frame.axes[0][12], center[0]);
  EXPECT_EQ(frame.axes[1][9], center[1]);
  const Signal field = probe_signal(outcome, "probe", 2);
  EXPECT_NEAR(frame.fields[0][3 * (9 * frame.axes[0].size() + 12) + 2], field.value.back(),
              1e-5 * field.peak());
}

TEST_P(GradedRuns, GiveWeinsteinsReflectionFromStripsAndFromSlots) {
  const std::vector<Object> strips = {{Box{{}, {0.5, kInfinity, 0}}, kPec}};
  const std::vector<Object> slots = {{Box{{}, {kInfinity, kInfinity, 0}}, kPec},
                                     {Box{{}, {0.5, kInfinity, 0}}, Material{}}};
  constexpr double kWavelength = 2;
  double angle = 0;
  for (int n = 1; n < 10'000; ++n) {
    angle += std::asin(1 / (2 * kWavelength * (n - 0.5))) - std::asin(1 / (2 * kWavelength * n));
  }
  for (const std::vector<Object>& objects : {strips, slots}) {
    Scene scene = empty_scene({1, 1, 3}, 1, Boundary::periodic, kWavelength, 3);
    scene.boundary[2].fill(Boundary::pml);
    scene.band.points = {scene.band.high};
    scene.spacing.reset();
    scene.objects = objects;
    scene.sources = {PlaneWave{"wave"}};
    scene.monitors = {ReflectionTransmission{"power"}};
    std::vector<double> errors;
    for (const double resolution : {24, 48}) {
      scene.resolution = resolution;
      const double found = column_of(run(scene, device()), "power", "reflectance")[0];
      errors.push_back(std::abs(found - std::pow(std::sin(angle), 2)));
    }
    EXPECT_LT(errors[1], 2.5e-3);
    // With the edges on grid planes it would tend to 1.
    EXPECT_GT(std::log2(errors[0] / errors[1]), 1.7);
  }
}

MAXTON_ON_EACH_DEVICE(GradedRuns);

}  // namespace
}  // namespace maxton::fdtd::test
