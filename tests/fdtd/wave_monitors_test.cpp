// Cross-sections, reflection and transmission, against exact answers.

#include <numbers>

#include "tests/fdtd/exact.hpp"
#include "tests/fdtd/harness.hpp"
#include "tests/support/devices.hpp"

namespace maxton::fdtd::test {
namespace {

constexpr double kPi = std::numbers::pi;

Heading along(int axis, int sign, int electric) {
  Heading heading{axis, sign, {}, {}};
  heading.travel[axis] = sign;
  heading.polarization[electric] = 1;
  return heading;
}

/// From +z towards +x.
Heading tilted(double angle, Polarization polarization) {
  Heading heading{2, 1, {std::sin(angle), 0, std::cos(angle)}, {0, 1, 0}};
  if (polarization == Polarization::p)
    heading.polarization = {std::cos(angle), 0, -std::sin(angle)};
  return heading;
}

/// One cell across the wave, for wavelengths of 1 to 2 m.
Scene film_scene(const Heading& heading, double spacing) {
  Scene scene = empty_scene({spacing, spacing, spacing}, spacing, Boundary::periodic, 1, 2);
  scene.region.size[heading.axis] = 2;
  scene.boundary[heading.axis].fill(Boundary::pml);
  scene.sources = {PlaneWave{"wave", heading, 2, 0.4}};
  scene.monitors = {ReflectionTransmission{"split"}};
  set_points(scene, 9);
  return scene;
}

/// Between two distances along the wave.
Object layer(const Heading& heading, double from, double to, const Material& material) {
  Box box{{}, {kInfinity, kInfinity, kInfinity}};
  box.center[heading.axis] = heading.sign * (from + to) / 2;
  box.size[heading.axis] = to - from;
  return {box, material};
}

/// Light along z on a scene that does not vary along y.
Scene plane_scene(double width, double height, double spacing, int electric) {
  Scene scene = empty_scene({width, spacing, height}, spacing, Boundary::pml, 1, 2);
  scene.boundary[1].fill(Boundary::periodic);
  scene.sources = {PlaneWave{"wave", along(2, 1, electric)}};
  set_points(scene, 9);
  return scene;
}

Complex index_of(const Material& material, double frequency) {
  return std::sqrt(material.permittivity_at(frequency, 0));
}

const Material kGlass{"glass", 2.25};
const Material kLossy{"lossy", 4, 0.015};

class WaveMonitors : public maxton::test::OnEachDevice {};

TEST_P(WaveMonitors, FilmsAreSecondOrderAlongAnyAxisAndIntoALossyMedium) {
  for (int axis = 0; axis < 3; ++axis) {
    const Heading heading = along(axis, axis == 1 ? -1 : 1, (axis + 1) % 3);
    const Material& last = axis == 0 ? kGlass : kLossy;
    const auto error_at = [&](double spacing) {
      Scene scene = film_scene(heading, spacing);
      const double end = 0.3 + 0.3 * spacing;
      scene.objects = {layer(heading, -0.2, end, {"high", 6}), layer(heading, end, 9, last)};
      const Outcome outcome = run(scene, device());
      double worst = 0;
      for (int i = 0; i < 9; ++i) {
        const double frequency = scene.band.points[i];
        const auto [r, t] = transfer_matrix(1, {{std::sqrt(6), end + 0.2}},
                                            index_of(last, frequency), kLightSpeed / frequency);
        worst = std::max({worst, std::abs(column_of(outcome, "split", "reflectance")[i] - r),
                          std::abs(column_of(outcome, "split", "transmittance")[i] - t)});
      }
      return worst;
    };
    const double fine = error_at(0.005);
    EXPECT_LT(fine, 1e-3) << axis;
    EXPECT_NEAR(std::log2(error_at(0.01) / fine), 2, 0.3) << axis;
  }
}

TEST_P(WaveMonitors, AMetalBackingPassesNothing) {
  const Heading heading = along(2, 1, 0);
  for (const bool by_wall : {false, true}) {
    Scene scene = film_scene(heading, 0.005);
    scene.objects = {layer(heading, by_wall ? 0.8 : 0, by_wall ? 1 : 0.2, kLossy)};
    if (by_wall) scene.boundary[2][1] = Boundary::pec;
    if (!by_wall) scene.objects.push_back(layer(heading, 0.2, 9, kPec));
    const Outcome outcome = run(scene, device());
    for (int i = 0; i < 9; ++i) {
      const double frequency = scene.band.points[i];
      const Split exact =
          transfer_matrix(1, {{index_of(kLossy, frequency), 0.2}}, 1e9, kLightSpeed / frequency);
      EXPECT_NEAR(column_of(outcome, "split", "reflectance")[i], exact.reflectance, 1e-3);
      EXPECT_EQ(column_of(outcome, "split", "transmittance")[i], 0);
    }
  }
}

TEST_P(WaveMonitors, AFixedWavevectorGivesFresnelAtEachAngleAndNothingPastCutOff) {
  for (const Polarization polarization : {Polarization::s, Polarization::p}) {
    const Heading heading = tilted(0.65, polarization);
    Scene scene = film_scene(heading, 0.01);
    std::get<PlaneWave>(scene.sources[0]).angle_at = scene.band.high;
    scene.objects = {layer(heading, 0, 9, kGlass)};
    const Outcome outcome = run(scene, device());
    EXPECT_TRUE(std::isnan(column_of(outcome, "split", "reflectance")[0]));
    for (int i = 4; i < 9; ++i) {
      const double angle = std::asin(std::sin(0.65) * scene.band.high / scene.band.points[i]);
      const auto [r, t] = transfer_matrix(1, {}, 1.5, 1, angle, polarization);
      EXPECT_NEAR(column_of(outcome, "split", "angle")[i], angle, 2e-3);
      EXPECT_NEAR(column_of(outcome, "split", "reflectance")[i], r, 1e-3);
      EXPECT_NEAR(column_of(outcome, "split", "transmittance")[i], t, 1e-3);
    }
  }
}

TEST_P(WaveMonitors, AWeakGratingsOrdersFollowFromItsProfile) {
  constexpr double kPeriod = 1.55;
  constexpr double kContrast = 0.02;
  constexpr double kThickness = 0.05;
  Scene scene = plane_scene(kPeriod, 1, 0.025, 1);
  scene.boundary[0].fill(Boundary::periodic);
  scene.objects = {
      {Box{{0.1, 0, 0}, {kPeriod / 2, kInfinity, kThickness}}, {"faint", 1 + kContrast}}};
  scene.monitors = {ReflectionTransmission{"split"}};
  const Outcome outcome = run(scene, device());
  EXPECT_EQ(outcome.ending.reason, "settled");
  const StoredArray passed = array_of(outcome, "split", "order_transmittance");
  ASSERT_EQ(passed.shape, (std::vector<std::int64_t>{9, 3, 1}));
  for (const int i : {0, 1, 6, 8}) {
    // To first order the layer is a sheet of current, whose first harmonic is 1/π of its height.
    const double k = 2 * kPi * scene.band.points[i] / kLightSpeed;
    const double cosine = std::sqrt(1 - std::pow(2 * kPi / kPeriod / k, 2));
    const double exact = i < 2 ? 0 : std::pow(k * kContrast * kThickness / (2 * kPi), 2) / cosine;
    for (const int order : {0, 2})
      EXPECT_NEAR(passed.at({i, order, 0}).real(), exact, 0.02 * exact + 1e-9);
  }
}

TEST_P(WaveMonitors, ABlazedGratingsOrdersAddUpAndLeanOneWay) {
  Scene scene = plane_scene(2.6, 3, 0.05, 1);
  scene.boundary[0].fill(Boundary::periodic);
  for (int step = 1; step < 4; ++step) {
    scene.objects.push_back(
        {Box{{-0.975 + 0.65 * step, 0, 0}, {0.65, kInfinity, 0.6 * step}}, kGlass});
  }
  scene.monitors = {ReflectionTransmission{"split"}};
  const Outcome outcome = run(scene, device());
  const StoredArray back = array_of(outcome, "split", "order_reflectance");
  const StoredArray passed = array_of(outcome, "split", "order_transmittance");
  for (int i = 0; i < 9; ++i) {
    Complex sum;
    for (int order = 0; order < 5; ++order)
      sum += back.at({i, order, 0}) + passed.at({i, order, 0});
    EXPECT_NEAR(sum.real(), 1, 1e-3);
    EXPECT_NEAR(column_of(outcome, "split", "reflectance")[i] +
                    column_of(outcome, "split", "transmittance")[i],
                1, 1e-4);
  }
  // Like a prism, it bends light towards its thick side.
  EXPECT_GT(passed.at({5, 3, 0}).real(), 3 * passed.at({5, 1, 0}).real());
}

TEST_P(WaveMonitors, ACylinderScattersAsItsSeriesSaysAndAbsorbsNothing) {
  constexpr double kRadius = 0.3;
  for (const Polarization polarization : {Polarization::s, Polarization::p}) {
    Scene scene = plane_scene(1, 1, 0.0125, polarization == Polarization::s ? 1 : 0);
    scene.objects = {{Cylinder{{0.01, 0, 0.02}, kRadius, kInfinity, 1}, kGlass}};
    scene.monitors = {CrossSection{"rod"}};
    const Outcome outcome = run(scene, device());
    for (int i = 0; i < 9; ++i) {
      const double size = 2 * kPi * kRadius * scene.band.points[i] / kLightSpeed;
      const double exact = 2 * kRadius * cylinder_efficiencies(1.5, size, polarization).scattering;
      EXPECT_NEAR(column_of(outcome, "rod", "scattering_width")[i] / exact, 1, 0.004);
      EXPECT_NEAR(column_of(outcome, "rod", "absorption_width")[i] / exact, 0, 1e-4);
    }
  }
}

TEST_P(WaveMonitors, ALossySphereFollowsMie) {
  constexpr double kRadius = 0.3;
  Scene scene = empty_scene({0.9, 0.9, 0.9}, 0.03, Boundary::pml, 1, 2);
  scene.sources = {PlaneWave{"wave", along(1, -1, 2), 3}};
  scene.objects = {{Sphere{{}, kRadius}, kLossy}};
  scene.monitors = {CrossSection{"ball"}};
  set_points(scene, 5);
  const Outcome outcome = run(scene, device());
  for (int i = 0; i < 5; ++i) {
    const double frequency = scene.band.points[i];
    const Efficiencies exact =
        Mie(index_of(kLossy, frequency), 2 * kPi * kRadius * frequency / kLightSpeed)
            .efficiencies();
    const double area = kPi * kRadius * kRadius;
    EXPECT_NEAR(column_of(outcome, "ball", "scattering")[i] / area / exact.scattering, 1, 0.03);
    EXPECT_NEAR(column_of(outcome, "ball", "absorption")[i] / area / exact.absorption, 1, 0.03);
    EXPECT_NEAR(column_of(outcome, "ball", "extinction")[i] / area / exact.extinction, 1, 0.03);
  }
}

TEST_P(WaveMonitors, ALossySubstrateIsLeftOutWhateverTheBox) {
  for (const double height : {-0.1, 0.1}) {
    Scene scene = plane_scene(1.4, 1.4, 0.025, 1);
    scene.objects = {layer(along(2, 1, 1), 0.11, 9, kLossy),
                     {Cylinder{{0, 0, height}, 0.2, kInfinity, 1}, kGlass}};
    scene.monitors = {CrossSection{"rod"}};
    const Outcome tight = run(scene, device());
    std::get<PlaneWave>(scene.sources[0]).box_size = Vec3{1.2, 1, 1.2};
    const Outcome wide = run(scene, device());
    for (int i = 0; i < 9; ++i) {
      const double scattering = column_of(tight, "rod", "scattering")[i];
      EXPECT_NEAR(column_of(wide, "rod", "scattering")[i] / scattering, 1, 1e-3);
      EXPECT_NEAR(column_of(wide, "rod", "absorption")[i] / scattering, 0, 1e-3);
    }
  }
}

MAXTON_ON_EACH_DEVICE(WaveMonitors);

}  // namespace
}  // namespace maxton::fdtd::test
