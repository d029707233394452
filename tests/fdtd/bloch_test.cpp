// Bloch sides against the bands of layered crystals.

#include <gtest/gtest.h>

#include <numbers>

#include "tests/fdtd/harness.hpp"
#include "tests/support/devices.hpp"

namespace maxton::fdtd::test {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kIndex = 2.5;
/// Of the dense layer, in a period of 1 m.
constexpr double kThickness = 0.375;
/// The error's coefficient depends on where the faces cut their cells. Here they lie a third of the
/// way in, with 16 cells and with 64.
constexpr double kCenter = 11.0 / 24;

/// The lowest band of layers across x, for E along them and across the wavevector.
double lowest_band(double along_x, double along_y) {
  const auto half_trace = [&](double k) {
    const std::complex air = std::sqrt(std::complex(k * k - along_y * along_y));
    const std::complex dense = std::sqrt(std::complex(kIndex * kIndex * k * k - along_y * along_y));
    const std::complex first = air * (1 - kThickness);
    const std::complex second = dense * kThickness;
    return (cos(first) * cos(second) - (air / dense + dense / air) / 2.0 * sin(first) * sin(second))
        .real();
  };
  double k = 0.01;
  for (int digit = 2; digit <= 12; ++digit) {
    const double step = std::pow(10, -digit);
    while (half_trace(k + step) > std::cos(along_x)) k += step;
  }
  return k * kLightSpeed / (2 * kPi);
}

Scene crystal(double along_x, double along_y, double frequency) {
  Scene scene = empty_scene({1, 1, 1}, 1, Boundary::periodic, 1, 1);
  scene.band = {0.9 * frequency, 1.1 * frequency};
  scene.bloch = {along_x, along_y, 0};
  scene.length = Interval{Seconds{60 / frequency}};
  // It crosses the periodic side.
  scene.objects = {
      {Box{{kCenter, 0, 0}, {kThickness, kInfinity, kInfinity}}, {"dense", kIndex * kIndex}}};
  scene.sources = {Dipole{"dipole", {0.41, 0, 0}, 2}};
  scene.monitors = {Probe{"probe", {-0.47, 0, 0}}};
  return scene;
}

class BlochSides : public maxton::test::OnEachDevice {
 protected:
  double error_of(const Scene& scene, double frequency) {
    const Signal field = probe_signal(run(scene, device()), "probe", 2);
    return std::abs(field.resonance_near(frequency) / frequency - 1);
  }
};

TEST_P(BlochSides, GiveACrystalsBandAtSecondOrder) {
  // The one cell along y spans 1.9 rad, so only an exact derivative there can pass.
  for (const auto& [along_x, along_y] : {std::pair{0.6 * kPi, 0.0}, {kPi, 0.0}, {-2.0, 1.9}}) {
    const double frequency = lowest_band(along_x, along_y);
    Scene scene = crystal(along_x, along_y, frequency);
    std::vector<double> errors;
    for (const double cells : {16, 64}) {
      scene.spacing = Vec3{1 / cells, 1, 1};
      errors.push_back(error_of(scene, frequency));
    }
    EXPECT_LT(errors[1], 2e-4) << along_x;
    EXPECT_GT(std::log2(errors[0] / errors[1]) / 2, 1.7) << along_x;
  }
}

TEST_P(BlochSides, GiveTheSameBandOnTheDefaultGrid) {
  const double frequency = lowest_band(2, 1.9);
  Scene scene = crystal(2, 1.9, frequency);
  scene.spacing.reset();
  scene.region.size = {1, 0.01, 0.01};
  EXPECT_LT(error_of(scene, frequency), 1e-4);
}

TEST_P(BlochSides, ShowTheRealPartInSnapshots) {
  Scene scene = crystal(2, 1.9, lowest_band(2, 1.9));
  scene.spacing = Vec3{0.05, 1, 1};
  scene.length = Interval{Steps{2000}};
  scene.monitors = {Probe{"probe", {0.475, 0, 0}}, Snapshot{"all", Steps{2000}}};
  const Outcome outcome = run(scene, device());
  for (const int component : {2, 3, 4}) {
    const Signal field = probe_signal(outcome, "probe", component);
    EXPECT_NEAR(outcome.frames.at(0).fields[component / 3][3 * 19 + component % 3],
                field.value.back(), 1e-5 * field.peak());
  }
}

MAXTON_ON_EACH_DEVICE(BlochSides);

TEST(SingleCells, LimitTheTimeStepOnlyByTheirWavenumber) {
  Scene scene = crystal(0, 3, 1e8);
  scene.region.size[1] = 1e-6;
  scene.spacing = Vec3{0.1, 1, 1};
  EXPECT_DOUBLE_EQ(make_grid(scene).time_step, kCourant / kLightSpeed / std::hypot(10, 1.5));
}

}  // namespace
}  // namespace maxton::fdtd::test
