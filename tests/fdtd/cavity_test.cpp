// Closed boxes, whose resonances are known exactly.

#include <numbers>

#include "tests/fdtd/harness.hpp"
#include "tests/support/devices.hpp"

namespace maxton::fdtd::test {
namespace {

using std::numbers::pi;

constexpr Vec3 kSize = {1.0, 0.8, 0.6};

/// Driven and watched along z, away from any symmetry.
Scene cavity(double spacing, Boundary sides) {
  Scene scene = empty_scene(kSize, spacing, sides, 0.7, 2.5);
  scene.length = Interval{Seconds{90 / kLightSpeed}};
  scene.sources = {Dipole{"dipole", {0.21, -0.13, 0.19}, 2}};
  scene.monitors = {Probe{"probe", {-0.17, 0.11, -0.21}}};
  return scene;
}

double mode(int m, int n, int p) {
  return kLightSpeed / 2 * std::hypot(m / kSize[0], n / kSize[1], p / kSize[2]);
}

class Cavity : public maxton::test::OnEachDevice {
 protected:
  static Signal ring(const Scene& scene) {
    return probe_signal(run(scene, device(), {.scheme = Scheme::sweeps}), "probe", 2);
  }
  static double error(const Signal& signal, double exact) {
    return signal.resonance_near(exact) / exact - 1;
  }
};

TEST_P(Cavity, PecModesAreWithinATenthOfAPercentAndOfSecondOrder) {
  const Signal coarse = ring(cavity(0.05, Boundary::pec));
  const Signal fine = ring(cavity(0.025, Boundary::pec));
  for (const double exact : {mode(1, 1, 0), mode(1, 2, 0), mode(2, 1, 1)}) {
    EXPECT_LT(std::abs(error(fine, exact)), 1e-3);
  }
  for (const double exact : {mode(1, 1, 0), mode(1, 2, 0)}) {
    EXPECT_NEAR(std::log2(error(coarse, exact) / error(fine, exact)), 2, 0.1);
  }
}

TEST_P(Cavity, PmcWallsLieOnTheFaces) {
  EXPECT_LT(std::abs(error(ring(cavity(0.025, Boundary::pmc)), mode(1, 0, 1))), 1e-3);
}

TEST_P(Cavity, OnePmcWallMakesAQuarterWave) {
  for (const int side : {0, 1}) {
    Scene scene = cavity(0.025, Boundary::pec);
    scene.boundary[0][side] = Boundary::pmc;
    const double exact = kLightSpeed / 2 * std::hypot(0.5 / kSize[0], 1 / kSize[1]);
    EXPECT_LT(std::abs(error(ring(scene), exact)), 1e-3);
  }
}

TEST_P(Cavity, PeriodicSidesHoldWholeWaves) {
  EXPECT_LT(std::abs(error(ring(cavity(0.025, Boundary::periodic)), mode(2, 0, 0))), 1e-3);
}

TEST_P(Cavity, AHollowInAMetalBlockRingsLikeWalls) {
  Scene scene = cavity(0.05, Boundary::pec);
  const Signal walls = ring(scene);
  scene.region.size = {1.2, 1.0, 0.8};
  scene.boundary.fill({Boundary::pml, Boundary::pml});
  scene.objects = {{Box{{}, {kInfinity, kInfinity, kInfinity}}, kPec}, {Box{{}, kSize}, {}}};
  EXPECT_LT(relative_difference(ring(scene).value, walls.value), 1e-4);
}

TEST_P(Cavity, AnInterfaceBetweenGridLinesKeepsSecondOrder) {
  // A slab against the low x wall. Ez is a sine on each side, with one value and slope at the face.
  constexpr double kPermittivity = 4;
  constexpr double kThickness = 1.0 / 3;
  const auto mismatch = [&](double frequency) {
    const double k = 2 * pi * frequency / kLightSpeed;
    const std::complex<double> across = std::pow(pi / kSize[1], 2);
    const auto inside = std::sqrt(kPermittivity * k * k - across);
    const auto outside = std::sqrt(k * k - across);
    return (inside / std::tan(inside * kThickness) +
            outside / std::tan(outside * (kSize[0] - kThickness)))
        .real();
  };
  double low = mode(1, 1, 0) / 2;
  double high = 0.9 * mode(1, 1, 0);
  for (int i = 0; i < 50; ++i) (mismatch((low + high) / 2) > 0 ? low : high) = (low + high) / 2;

  const auto error_at = [&](double spacing) {
    Scene scene = cavity(spacing, Boundary::pec);
    scene.objects = {{Box{{-kSize[0] / 2, 0, 0}, {2 * kThickness, kInfinity, kInfinity}},
                      {"slab", kPermittivity}}};
    return error(ring(scene), low);
  };
  const double fine = error_at(0.025);
  EXPECT_LT(std::abs(fine), 1e-3);
  EXPECT_GT(std::log2(error_at(0.05) / fine), 1.8);
}

TEST_P(Cavity, ConductivityDampsEveryModeAtItsRate) {
  constexpr double kPermittivity = 2.25;
  constexpr double kRate = 0.03 * kLightSpeed;
  Scene scene = cavity(0.05, Boundary::pec);
  scene.band = {mode(1, 1, 0) / 1.5, mode(1, 1, 0) / 1.5};
  scene.length = Interval{Seconds{200 / kLightSpeed}};
  scene.background = {"lossy", kPermittivity, 2 * kRate * kPermittivity * kVacuumPermittivity};
  const Signal signal = ring(scene);
  const auto strength_around = [&](double time) {
    Signal part = signal;
    for (std::size_t i = 0; i < part.time.size(); ++i) {
      part.value[i] *= std::exp(-std::pow((part.time[i] - time) * kLightSpeed / 10, 2));
    }
    return std::abs(part.phasor(scene.band.low));
  };
  const double lapse = 80 / kLightSpeed;
  EXPECT_NEAR(std::log(strength_around(lapse) / strength_around(2 * lapse)) / lapse / kRate, 1,
              1e-3);
}

MAXTON_ON_EACH_DEVICE(Cavity);

}  // namespace
}  // namespace maxton::fdtd::test
