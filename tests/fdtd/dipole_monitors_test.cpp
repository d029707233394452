// Flux, field and Purcell monitors, against a dipole's exact fields.

#include <numbers>

#include "tests/fdtd/exact.hpp"
#include "tests/fdtd/open_scene.hpp"
#include "tests/support/devices.hpp"

namespace maxton::fdtd::test {
namespace {

constexpr double kPi = std::numbers::pi;

class DipoleMonitors : public maxton::test::OnEachDevice {};

TEST_P(DipoleMonitors, PowerBalancesToRoundingOnAnyBox) {
  Scene scene = open_scene({1.2, 1, 1.1}, 0.1, {"dipole", {0.03, 0.01, 0.02}, 2, 3, 0.7});
  scene.precision = Precision::float64;
  scene.averaging = Averaging::diagonal;
  scene.length = UntilDecayed{1e-7};
  scene.objects = {{Sphere{{0.3, 0, 0}, 0.15}, {"glass", 2}}};
  scene.monitors = {Flux{"near", {}, {0.4, 0.4, 0.4}},
                    Flux{"far", {0.04, 0.01, 0}, {1.03, 0.77, 0.9}},
                    Flux{"beside", {0.36, 0, 0}, {0.35, 0.5, 0.61}}, Purcell{"own"}};
  const Outcome outcome = run(scene, device());
  EXPECT_EQ(outcome.ending.reason, "settled");
  for (int i = 0; i < 3; ++i) {
    const double power = column_of(outcome, "own", "power")[i];
    EXPECT_NEAR(column_of(outcome, "near", "power")[i] / power, 1, 2e-5);
    EXPECT_NEAR(column_of(outcome, "far", "power")[i] / power, 1, 2e-5);
    EXPECT_NEAR(column_of(outcome, "beside", "power")[i] / power, 0, 2e-5);
  }
}

TEST_P(DipoleMonitors, APlaneOffTheGridIsSecondOrder) {
  const auto error_at = [&](double spacing) {
    // The plane and its rims keep their places within a cell.
    const double x = -0.5 + 0.3 * spacing;
    const double low = -0.2 + 0.4 * spacing;
    const double high = 0.5 + 0.85 * spacing;
    Scene scene = open_scene({1.4, 1.4, 0}, spacing, {"line", {}, 2});
    scene.monitors = {Flux{"plane", {x, (low + high) / 2, 0}, {0, high - low, 0}}};
    const double all = kVacuumImpedance * wavenumber(scene.band.high) / (8 * spacing);
    const double share = (std::atan(high / x) - std::atan(low / x)) / (2 * kPi);
    return column_of(run(scene, device()), "plane", "power").back() / (all * share) - 1;
  };
  const double coarse = error_at(0.05);
  EXPECT_LT(std::abs(coarse), 0.012);
  EXPECT_NEAR(std::log2(coarse / error_at(0.025)), 2, 0.2);
}

TEST_P(DipoleMonitors, FieldsMatchALineCurrentsOnTheStatedLine) {
  const auto error_at = [&](double spacing) {
    const double y = 0.4 + 0.3 * spacing;
    Scene scene = open_scene({1.4, 1.2, 0}, spacing, {"line", {}, 2, 2, 0.5});
    scene.monitors = {Field{"line", Vec3{0, y, 0}, Vec3{1, 0, 0}}};
    const Outcome outcome = run(scene, device());
    const StoredArray electric = array_of(outcome, "line", "E");
    const StoredArray magnetic = array_of(outcome, "line", "H");
    const auto xs = array_of(outcome, "line", "x").values;
    EXPECT_EQ(electric.shape, (std::vector<std::int64_t>{3, 1, 1, std::lround(1 / spacing), 3}));
    EXPECT_EQ(array_of(outcome, "line", "y").values.front(), y);
    const double k = wavenumber(scene.band.high);
    double worst = 0;
    for (int i = 0; i < std::ssize(xs); ++i) {
      const double r = std::hypot(xs[i].real(), y);
      const auto wave = [&](int n) {
        return k / 4 * std::polar(2 / spacing, 0.5) *
               Complex(std::cyl_bessel_j(n, k * r), std::cyl_neumann(n, k * r));
      };
      const Complex e = -kVacuumImpedance * wave(0);
      const Complex h = Complex(0, 1) * wave(1);
      worst = std::max({worst, std::abs(electric.at({2, 0, 0, i, 2}) / e - 1.0),
                        std::abs(magnetic.at({2, 0, 0, i, 0}) / h + y / r),
                        std::abs(magnetic.at({2, 0, 0, i, 1}) / h - xs[i] / r)});
    }
    return worst;
  };
  const double fine = error_at(0.025);
  EXPECT_LT(fine, 0.005);
  EXPECT_NEAR(std::log2(error_at(0.05) / fine), 2, 0.2);
}

TEST_P(DipoleMonitors, AFieldIsTheProbesTransformHoweverTheSceneIsTurned) {
  Scene scene = open_scene({0.8, 0.9, 1}, 0.1, {"dipole", {0.03, 0.01, 0.12}, 0});
  scene.objects = {{Box{{0, 0, -0.25}, {0.6, 0.6, 0.1}}, kPec}};
  scene.boundary[1][0] = Boundary::pmc;
  const Vec3 point = {0.15, -0.2, -0.18};
  scene.monitors = {Probe{"probe", point}, Field{"plane", Vec3{0, 0, point[2]}, Vec3{0.8, 0.9, 0}}};
  for (const int row_axis : {0, 1, 2}) {
    const Outcome outcome = run(scene, device(), {.row_axis = row_axis});
    const double frequency = scene.band.points[1];
    const Complex moment = source_signal(outcome, "dipole").phasor(frequency);
    for (int c = 0; c < kComponents; ++c) {
      const Complex field = array_of(outcome, "plane", c < 3 ? "E" : "H").at({1, 0, 2, 5, c % 3});
      const Signal signal = probe_signal(outcome, "probe", c);
      const Complex probed = signal.phasor(frequency) / moment;
      // A probe's H is the mean of two half steps.
      const double mean = c < 3 ? 1 : std::cos(kPi * frequency * (signal.time[1] - signal.time[0]));
      EXPECT_LT(std::abs(field * mean - probed), c < 3 ? 0.05 : 0.05 / kVacuumImpedance) << c;
    }
  }
}

TEST_P(DipoleMonitors, PurcellFactorIsOneInAUniformMedium) {
  for (const Vec3& size : {Vec3{1, 1, 1}, Vec3{1, 1, 0}, Vec3{0, 1, 1}, Vec3{1, 0, 0}}) {
    for (const bool magnetic : {false, true}) {
      Scene scene = open_scene(size, 0.0625, {"dipole", {0.02, 0.01, 0.03}, 2, 2, 1, magnetic});
      scene.background = {"glass", 2.25};
      scene.monitors = {Purcell{"own"}};
      const Outcome outcome = run(scene, device());
      for (const double factor : column_of(outcome, "own", "purcell_factor")) {
        EXPECT_NEAR(factor, 1, 5e-4) << size[0] << size[1] << size[2] << magnetic;
      }
    }
  }
}

TEST_P(DipoleMonitors, PurcellFactorBeforeAMirrorFollowsTheImage) {
  constexpr double kHeight = 0.31;
  Scene scene = open_scene({0.8, 0.8, 0.8}, 0.04, {"dipole", {0.01, 0, kHeight - 0.4}, 0}, 5);
  scene.boundary[2][0] = Boundary::pec;
  scene.monitors = {Purcell{"own"}};
  const Outcome outcome = run(scene, device());
  for (int i = 0; i < 5; ++i) {
    const double x = 2 * kHeight * wavenumber(scene.band.points[i]);
    const double exact =
        1 - 1.5 * (std::sin(x) / x + std::cos(x) / x / x - std::sin(x) / x / x / x);
    EXPECT_NEAR(column_of(outcome, "own", "purcell_factor")[i] / exact, 1, 0.005);
  }
}

TEST_P(DipoleMonitors, PurcellFactorSurvivesRoundingOnVeryFineCells) {
  constexpr double kHeight = 0.041;
  Scene scene = open_scene({0.24, 0.24, 0.16}, 0.01, {"dipole", {0, 0, kHeight - 0.08}, 2});
  scene.mirrored = {true, true, false};
  scene.boundary[2][0] = Boundary::pec;
  scene.monitors = {Purcell{"own"}};
  const Outcome outcome = run(scene, device());
  for (int i = 0; i < 3; ++i) {
    const double x = 2 * kHeight * wavenumber(scene.band.points[i]);
    const double exact = 1 + 3 * (std::sin(x) / x - std::cos(x)) / x / x;
    EXPECT_NEAR(column_of(outcome, "own", "purcell_factor")[i] / exact, 1, 0.005);
  }
}

TEST_P(DipoleMonitors, ARegionFarBelowTheWavelengthLeavesThePowerRight) {
  Scene scene = open_scene({0.12, 0.12, 0.12}, 0.01, {"dipole", {}, 2});
  scene.mirrored = {true, true, true};
  scene.monitors = {Purcell{"own"}};
  const Outcome outcome = run(scene, device());
  for (const double factor : column_of(outcome, "own", "purcell_factor"))
    EXPECT_NEAR(factor, 1, 0.01);
}

MAXTON_ON_EACH_DEVICE(DipoleMonitors);

TEST(MonitorErrors, NameTheKeyAndTheCause) {
  Scene scene = open_scene({1, 1, 1}, 0.1, {"dipole", {}, 2});
  const auto expect = [&](const Monitor& monitor, std::string_view start) {
    scene.monitors = {monitor};
    EXPECT_TRUE(error_of(scene).starts_with(start)) << error_of(scene);
  };
  expect(Flux{"a", {}, {1, 0, 0}}, "monitors.0.size: is a line or a point");
  expect(Flux{"a", {0, 0.6, 0}, {1, 0, 1}}, "monitors.0.center: y = 0.6 m lies outside");
  expect(Field{"a", Vec3{0, 0, 2}}, "monitors.0.center: z = 2 m lies outside");
  expect(Resonances{"a", {2, 0, 0}}, "monitors.0.position: x = 2 m lies outside");
  expect(CrossSection{"a"}, "monitors.0.type: is measured against a plane wave");
  expect(ReflectionTransmission{"a"}, "monitors.0.type: is measured against a plane wave");
  scene.background = {"soil", 2, 1e-4};
  expect(Purcell{"a"}, "monitors.0.type: has no meaning for this dipole, which lies in a lossy");
  scene.sources.emplace_back(Dipole{"other", {}, 1});
  expect(Purcell{"a"}, "monitors.0.type: needs a dipole as the scene's only source");
}

}  // namespace
}  // namespace maxton::fdtd::test
