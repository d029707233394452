// Dipoles in open space, against their exact fields.

#include <numbers>
#include <numeric>

#include "tests/fdtd/harness.hpp"
#include "tests/support/devices.hpp"

namespace maxton::fdtd::test {
namespace {

using Complex = std::complex<double>;
using Fields = std::array<Complex, kComponents>;

/// E and H of a current moment of 1 A·m along z.
Fields exact_dipole(const Vec3& source, const Vec3& point, double wavelength, double index = 1) {
  const Vec3 offset = {point[0] - source[0], point[1] - source[1], point[2] - source[2]};
  const double r = std::hypot(offset[0], offset[1], offset[2]);
  const Complex ikr(0, 2 * std::numbers::pi * index * r / wavelength);
  const Complex wave = ikr * std::exp(ikr) / (4 * std::numbers::pi * r * r);
  const Complex near = (1.0 - ikr) / (ikr * ikr);
  Fields fields;
  for (int a = 0; a < 3; ++a) {
    const double radial = offset[a] * offset[2] / (r * r);
    fields[a] = kVacuumImpedance / index * wave *
                ((a == 2 ? 1.0 + near : 0.0) - radial * (1.0 + 3.0 * near));
  }
  fields[3] = wave * (1.0 - 1.0 / ikr) * offset[1] / r;
  fields[4] = -wave * (1.0 - 1.0 / ikr) * offset[0] / r;
  return fields;
}

constexpr Vec3 kSource = {-0.27, -0.13, -0.21};
constexpr Vec3 kProbe = {0.33, 0.29, 0.19};

Scene open_scene(double spacing) {
  Scene scene = empty_scene({1, 1, 1}, spacing, Boundary::pml, 0.7, 1.6);
  scene.sources = {Dipole{"dipole", kSource, 2}};
  scene.monitors = {Probe{"probe", kProbe}};
  return scene;
}

/// The larger of E's and H's relative errors at a wavelength of 1 m, in size and phase.
double field_error(const Outcome& outcome, const Fields& exact) {
  const Complex moment = source_signal(outcome, "dipole").phasor(kLightSpeed);
  double worst = 0;
  for (const int field : {kElectric, kMagnetic}) {
    double error = 0;
    double size = 0;
    for (int c = field; c < field + 3; ++c) {
      error += std::norm(probe_signal(outcome, "probe", c).phasor(kLightSpeed) / moment - exact[c]);
      size += std::norm(exact[c]);
    }
    worst = std::max(worst, std::sqrt(error / size));
  }
  return worst;
}

class Radiation : public maxton::test::OnEachDevice {
 protected:
  static Outcome radiate(const Scene& scene) {
    return run(scene, device(), {.scheme = Scheme::sweeps});
  }
};

TEST_P(Radiation, ADipoleMatchesItsExactFieldAtSecondOrder) {
  // On nodes of both grids, so that interpolation errs alike on each.
  Scene scene = open_scene(0.05);
  const Vec3 source = std::get<Dipole>(scene.sources[0]).position = {-0.25, -0.15, -0.2};
  const Vec3 point = std::get<Probe>(scene.monitors[0]).position = {0.35, 0.3, 0.2};
  const double coarse = field_error(radiate(scene), exact_dipole(source, point, 1));
  scene.spacing = Vec3{0.025, 0.025, 0.025};
  const double fine = field_error(radiate(scene), exact_dipole(source, point, 1));
  EXPECT_LT(fine, 0.005);
  EXPECT_NEAR(std::log2(coarse / fine), 2, 0.15);
}

TEST_P(Radiation, AMagneticDipoleHasTheDualField) {
  Scene scene = open_scene(0.025);
  std::get<Dipole>(scene.sources[0]).magnetic = true;
  const Fields electric = exact_dipole(kSource, kProbe, 1);
  Fields dual;
  for (int a = 0; a < 3; ++a) {
    dual[kElectric + a] = -electric[kMagnetic + a];
    dual[kMagnetic + a] = electric[kElectric + a] / (kVacuumImpedance * kVacuumImpedance);
  }
  EXPECT_LT(field_error(radiate(scene), dual), 0.015);
}

TEST_P(Radiation, UnequalSpacingsAndADielectricBackground) {
  Scene scene = open_scene(1);
  scene.precision = Precision::float64;
  scene.spacing = Vec3{0.02, 0.03, 0.025};
  scene.background = {"glass", 2.25};
  EXPECT_LT(field_error(radiate(scene), exact_dipole(kSource, kProbe, 1, 1.5)), 0.025);
}

TEST_P(Radiation, WallsAndMetalAddAnImage) {
  const auto with_image = [](const Vec3& source, double floor, double sign) {
    Fields sum = exact_dipole(source, kProbe, 1);
    const Fields image = exact_dipole({source[0], source[1], 2 * floor - source[2]}, kProbe, 1);
    for (int c = 0; c < kComponents; ++c) sum[c] += sign * image[c];
    return sum;
  };
  Scene scene = open_scene(0.025);
  for (const Material& metal : {kPec, Material{"copper", 1, 6e7}}) {
    scene.objects = {{Box{{0, 0, -0.4}, {1, 1, 0.01}}, metal}};
    EXPECT_LT(field_error(radiate(scene), with_image(kSource, -0.4, 1)), 0.015) << metal.name;
  }
  scene.objects.clear();
  scene.boundary[2][0] = Boundary::pmc;
  EXPECT_LT(field_error(radiate(scene), with_image(kSource, -0.5, -1)), 0.015);
  scene.boundary[2][0] = Boundary::pec;
  std::get<Dipole>(scene.sources[0]).position[2] = -0.5;
  EXPECT_LT(
      field_error(radiate(scene), with_image(std::get<Dipole>(scene.sources[0]).position, -0.5, 1)),
      0.015);
}

TEST_P(Radiation, DipolesAndProbesSeeMetalAsTheySeeAWall) {
  Scene scene = open_scene(0.05);
  scene.length = Interval{Steps{200}};
  scene.boundary[2][0] = Boundary::pec;
  const auto expect_as_wall = [&](double height, double thickness) {
    std::get<Dipole>(scene.sources[0]).position[2] = -0.5 + height;
    scene.monitors = {Probe{"probe", {0.33, 0.29, -0.5 + height}}};
    Scene deeper = scene;
    deeper.region = {{0, 0, -0.1}, {1, 1, 1.2}};
    deeper.objects = {{Box{{0, 0, -0.5 - thickness / 2}, {1, 1, thickness}}, kPec}};
    deeper.monitors.emplace_back(Probe{"below", {0.1, 0.1, -0.51}});
    const Outcome wall = radiate(scene);
    const Outcome metal = radiate(deeper);
    for (const int c : {2, 3, 4}) {
      EXPECT_LT(relative_difference(probe_signal(metal, "probe", c).value,
                                    probe_signal(wall, "probe", c).value),
                1e-4);
      if (thickness == 0) {
        EXPECT_EQ(probe_signal(metal, "below", c).peak(), 0);
      }
    }
  };
  expect_as_wall(0, 0.1);
  expect_as_wall(0.01, 0.1);
  expect_as_wall(0.01, 0);
}

TEST_P(Radiation, ADipoleOnAPmcWallRadiatesWithItsImage) {
  Scene scene = open_scene(0.025);
  scene.boundary[0][1] = Boundary::pmc;
  std::get<Dipole>(scene.sources[0]).position[0] = 0.5;
  Fields doubled = exact_dipole(std::get<Dipole>(scene.sources[0]).position, kProbe, 1);
  for (Complex& component : doubled) component *= 2;
  EXPECT_LT(field_error(radiate(scene), doubled), 0.015);
}

TEST_P(Radiation, OnePeriodicCellMakesALineCurrent) {
  for (int axis = 0; axis < 3; ++axis) {
    constexpr double kPeriod = 1e-3;
    Scene scene = open_scene(0.0125);
    scene.region.size[axis] = kPeriod;
    scene.boundary[axis].fill(Boundary::periodic);
    Vec3 point{};
    point[(axis + 1) % 3] = 0.40625;
    point[(axis + 2) % 3] = 0.20625;
    scene.sources = {Dipole{"dipole", {}, axis}};
    scene.monitors = {
        Probe{"probe", point},
        Snapshot{.name = "cell", .every = Steps{300}, .center = point, .size = Vec3{}}};
    const Outcome outcome = radiate(scene);
    const Signal field = probe_signal(outcome, "probe", axis);
    const double k = 2 * std::numbers::pi;
    const double kr = k * std::hypot(point[0], point[1], point[2]);
    const Complex exact = -k * kVacuumImpedance / (4 * kPeriod) *
                          Complex(std::cyl_bessel_j(0, kr), std::cyl_neumann(0, kr));
    const Complex moment = source_signal(outcome, "dipole").phasor(kLightSpeed);
    EXPECT_LT(std::abs(field.phasor(kLightSpeed) / moment / exact - 1.0), 3e-3);
    EXPECT_NEAR(outcome.frames[0].fields[0][axis], field.value[299], 1e-5 * field.peak());
  }
}

TEST_P(Radiation, TheAbsorberReflectsLessThanMinus76Decibels) {
  // Two cells from a face, an edge and a corner, at 20 cells a wavelength. The reference is so
  // large that nothing comes back in time.
  Scene scene = empty_scene({30, 30, 30}, 1, Boundary::pml, 40.0 / 3, 40);
  scene.length = Interval{Steps{260}};
  scene.sources = {Dipole{"dipole", {}, 2}};
  scene.monitors = {Probe{"face", {13, 0, 0}}, Probe{"pole", {0, 0, 13}},
                    Probe{"edge", {13, 13, 0}}, Probe{"corner", {13, 13, 13}}};
  const Outcome small = radiate(scene);
  scene.region.size = {140, 140, 140};
  const Outcome large = radiate(scene);
  for (const char* probe : {"face", "pole", "edge", "corner"}) {
    const double echo = relative_difference(probe_signal(small, probe, 2).value,
                                            probe_signal(large, probe, 2).value);
    RecordProperty(probe, std::to_string(20 * std::log10(echo)));
    EXPECT_LT(20 * std::log10(echo), -76) << probe;
  }
}

TEST_P(Radiation, ThePulseLeavesNoChargeBehind) {
  Scene scene = open_scene(0.05);
  std::get<Dipole>(scene.sources[0]).phase = 1;
  scene.length = Interval{Steps{1000}};
  scene.monitors = {Probe{"probe", kSource}};
  const Signal field = probe_signal(radiate(scene), "probe", 2);
  EXPECT_LT(std::abs(field.value.back()), 1e-5 * field.peak());
}

TEST_P(Radiation, NanometreScenesScaleExactlyInSinglePrecision) {
  constexpr double kScale = 1e-9;
  Scene scene = empty_scene({kScale, kScale, kScale}, 0.025 * kScale, Boundary::pml, 0.7 * kScale,
                            1.6 * kScale);
  scene.sources = {
      Dipole{"dipole", {kSource[0] * kScale, kSource[1] * kScale, kSource[2] * kScale}, 2}};
  scene.monitors = {Probe{"probe", {kProbe[0] * kScale, kProbe[1] * kScale, kProbe[2] * kScale}}};
  Signal small = probe_signal(radiate(scene), "probe", 2);
  for (double& value : small.value) value *= kScale * kScale;
  EXPECT_LT(
      relative_difference(small.value, probe_signal(radiate(open_scene(0.025)), "probe", 2).value),
      1e-4);
}

MAXTON_ON_EACH_DEVICE(Radiation);

TEST(Pulse, CoversNarrowAndWideBandsWithTheStatedPhase) {
  for (const double longest : {1.0, 1.1, 2.0, 5.0}) {
    Scene scene = empty_scene({0.4, 0.4, 0.4}, 0.05, Boundary::pml, 1, longest);
    scene.sources = {Dipole{"first", {}, 2}, Dipole{"second", {}, 0, 2, 0.7}};
    const Outcome outcome = run(scene);
    const Signal first = source_signal(outcome, "first");
    EXPECT_NEAR(first.peak(), 1, 0.01);
    EXPECT_NEAR(std::reduce(first.value.begin(), first.value.end()), 0, 1e-12);
    for (const double edge : {scene.band.low, scene.band.high}) {
      EXPECT_GT(std::abs(first.phasor(edge)), 0.01 * std::abs(first.phasor(scene.band.center())));
      const Complex ratio = source_signal(outcome, "second").phasor(edge) / first.phasor(edge);
      EXPECT_LT(std::abs(ratio - std::polar(2.0, 0.7)), 1e-3) << longest;
    }
  }
}

}  // namespace
}  // namespace maxton::fdtd::test
