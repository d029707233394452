// Plane waves in open scenes, beams, magnetic dipoles and waveforms, against exact answers.

#include <gmock/gmock.h>

#include "solver/core/errors.hpp"
#include "tests/fdtd/wave_scenes.hpp"
#include "tests/support/devices.hpp"

namespace maxton::fdtd::test {
namespace {

/// Nothing varies along y. The total-field box is 0.8 m wide.
Scene lit_scene(const Heading& heading, double spacing = 0.04) {
  Scene scene = plane_scene(1.44, 1.44, spacing, 1);
  scene.sources = {PlaneWave{.name = "wave", .heading = heading, .box_size = Vec3{0.8, 0.8, 0.8}}};
  scene.monitors = {Field{"field"}};
  set_points(scene, 3);
  return scene;
}

/// Visits the monitor "field" with each frequency's number, point and E.
template <class Visit>
void for_each_phasor(const Outcome& outcome, const Visit& visit) {
  const StoredArray field = array_of(outcome, "field", "E");
  const std::array axes = {array_of(outcome, "field", "x").values,
                           array_of(outcome, "field", "y").values,
                           array_of(outcome, "field", "z").values};
  IndexBox points;
  for (int a = 0; a < 3; ++a) points[a] = {0, static_cast<int>(axes[a].size())};
  const Complex* next = field.values.data();
  for (int i = 0; i < field.shape[0]; ++i) {
    for_each_index(points, [&](const Index3& at) {
      visit(i, Vec3{axes[0][at[0]].real(), axes[1][at[1]].real(), axes[2][at[2]].real()},
            std::span<const Complex, 3>(next, 3));
      next += 3;
    });
  }
}

double distance_of(const Vec3& point) {
  return std::max({std::abs(point[0]), std::abs(point[1]), std::abs(point[2])});
}

/// The most outside the box at any frequency, in dB.
double leak_of(const Outcome& outcome) {
  double most = 0;
  for_each_phasor(outcome, [&](int /*i*/, const Vec3& point, std::span<const Complex, 3> e) {
    const double square = std::norm(e[0]) + std::norm(e[1]) + std::norm(e[2]);
    if (distance_of(point) > 0.52 && !(square <= most)) most = std::isnan(square) ? 1 : square;
  });
  return 10 * std::log10(most);
}

std::string refusal_of(const Scene& scene) {
  try {
    make_plan(scene);
  } catch (const SceneError& error) {
    return error.what();
  }
  return "accepted";
}

class PlaneWaves : public maxton::test::OnEachDevice {};

TEST_P(PlaneWaves, FillTheirBoxAndLeakNothingInEveryDirection) {
  for (int way = 0; way < 6; ++way) {
    const Heading heading = fdtd::tilted(way / 2, way % 2 == 0 ? 1 : -1, 0.25 * way, 1.1 * way, 1,
                                         way == 3 ? Complex(0, 1) : way - 2.0);
    Scene scene = lit_scene(heading, 0.08);
    scene.region.size = {1.28, 1.28, 1.28};
    scene.boundary[1].fill(Boundary::pml);
    scene.pml_cells = 4;
    wave_of(scene).amplitude = 2;
    wave_of(scene).phase = 0.7;
    const Outcome outcome = run(scene, device());
    EXPECT_LT(leak_of(outcome), -84) << way;
    double worst = 0;
    for_each_phasor(outcome, [&](int i, const Vec3& point, std::span<const Complex, 3> e) {
      if (i > 0 || distance_of(point) > 0.3) return;
      double phase = 0.7;
      for (int a = 0; a < 3; ++a) phase += kPi * point[a] * heading.travel[a];
      for (int a = 0; a < 3; ++a)
        worst = std::max(worst, std::abs(e[a] - heading.polarization[a] * std::polar(2.0, phase)));
    });
    EXPECT_LT(worst, 0.02) << way;
  }
}

TEST_P(PlaneWaves, LeakNothingOverAnyLayersOrInADispersiveMedium) {
  const Material prism{
      "prism", 1.5, 0, 1, {{std::pow(10 * kLightSpeed, 2), 0, 0, 13 * kLightSpeed}}};
  const Material crystal{"crystal", {2, 3, 4}, 0, {1, 2, 1.5}};
  for (const Polarization polarization : {Polarization::s, Polarization::p}) {
    const Heading heading = tilted(0.85, polarization);
    for (const Material& material : {kGlass, kLossy, kMetal, kDye, crystal, kPec}) {
      Scene scene = lit_scene(heading);
      scene.objects = {layer(heading, 0.013, 0.15, material), layer(heading, 0.15, 9, kGlass)};
      EXPECT_LT(leak_of(run(scene, device())), -90) << material.name;
    }
    // Past the critical angle.
    Scene scene = lit_scene(heading);
    scene.objects = {layer(heading, -9, 0.013, prism)};
    EXPECT_LT(leak_of(run(scene, device())), -80);
  }
}

TEST_P(PlaneWaves, LeakLittleOnGradedCells) {
  for (const double angle : {0.0, 0.7}) {
    Scene scene = lit_scene(tilted(angle, Polarization::p), 0.08);
    scene.refinements = {{{{0.05, 0, 0.1}, {0.2, 0.2, 0.2}}, {0.02, 0.08, 0.02}}};
    scene.objects = {layer(along(2, 1, 0), 0.1, 9, kGlass)};
    EXPECT_LT(leak_of(run(scene, device())), angle == 0 ? -100 : -70);
  }
}

TEST_P(PlaneWaves, StandBeforeASubstrateAsFresnelSays) {
  constexpr double kAngle = 0.6;
  const Heading heading = tilted(kAngle, Polarization::s);
  const double before = std::cos(kAngle);
  const double behind = std::sqrt(2.25 - std::pow(std::sin(kAngle), 2));
  const double reflected = (before - behind) / (before + behind);
  const auto error_at = [&](double spacing) {
    Scene scene = lit_scene(heading, spacing);
    scene.objects = {layer(heading, 0, 9, kGlass)};
    double worst = 0;
    for_each_phasor(run(scene, device()), [&](int i, const Vec3& point, auto e) {
      if (distance_of(point) > 0.32) return;
      const Complex ik(0, 2 * kPi * scene.band.points[i] / kLightSpeed);
      const double z = point[2];
      const Complex along_z =
          z > 0 ? (1 + reflected) * std::exp(ik * behind * z)
                : std::exp(ik * before * z) + reflected * std::exp(-ik * before * z);
      worst =
          std::max(worst, std::abs(e[1] - along_z * std::exp(ik * std::sin(kAngle) * point[0])));
    });
    return worst;
  };
  const double fine = error_at(0.02);
  EXPECT_LT(fine, 0.01);
  EXPECT_NEAR(std::log2(error_at(0.04) / fine), 2, 0.2);
}

TEST_P(PlaneWaves, GiveTheSameResultsWithAMirrorPlane) {
  for (const int electric : {0, 1}) {
    Scene scene = lit_scene(along(2, -1, electric));
    scene.objects = {{Cylinder{{}, 0.2, kInfinity, 1}, kLossy}};
    scene.monitors = {CrossSection{"rod"}};
    const Outcome whole = run(scene, device());
    scene.mirrored[0] = true;
    expect_same(run(scene, device()), whole, 1e-3);
  }
}

MAXTON_ON_EACH_DEVICE(PlaneWaves);

TEST(PlaneWaveErrors, SayWhatIsInTheWay) {
  using testing::HasSubstr;
  Scene scene = lit_scene(along(2, 1, 0));
  scene.objects = {{Cylinder{{}, 0.65, kInfinity, 1}, kGlass}};
  wave_of(scene).box_size.reset();
  EXPECT_THAT(refusal_of(scene), HasSubstr("along x at least 1.62 m"));
  scene.region.size[0] = scene.region.size[2] = 1.62;
  EXPECT_EQ(refusal_of(scene), "accepted");
  wave_of(scene).box_size = Vec3{1, 1, 1};
  EXPECT_THAT(refusal_of(scene), HasSubstr("clear of the objects"));
  scene.objects = {{Cylinder{{}, 0.1, kInfinity, 0}, kGlass}};
  EXPECT_THAT(refusal_of(scene), HasSubstr("runs out of the region along x"));
  scene.objects = {layer(along(2, 1, 0), -9, 0, kMetal)};
  EXPECT_THAT(refusal_of(scene), HasSubstr("where waves do not travel"));

  scene = film_scene(along(2, 1, 0), 0.04);
  scene.sources.emplace_back(PlaneWave{"back", along(2, -1, 0)});
  EXPECT_THAT(refusal_of(scene), HasSubstr("lit from one side"));
}

class Beams : public maxton::test::OnEachDevice {};

TEST_P(Beams, CarryTheirPowerOneWayThroughTheirFocus) {
  constexpr double kWaist = 2.5;
  for (const double angle : {0.0, 0.3}) {
    Scene scene = plane_scene(16, 6, 0.1, 1);
    const Vec3 focus = {0.45, 0, 1.55};
    scene.sources = {GaussianBeam{"beam", tilted(angle, Polarization::s), focus, kWaist, 2, 0.5}};
    scene.monitors = {Flux{"on", {}, {kInfinity, kInfinity, 0}},
                      Flux{"back", {0, 0, -2.9}, {kInfinity, kInfinity, 0}},
                      Field{"field", focus, Vec3{kInfinity, 0, 0}}};
    set_points(scene, 3);
    const Outcome outcome = run(scene, device());
    for (int i = 0; i < 3; ++i) {
      EXPECT_NEAR(column_of(outcome, "on", "power")[i], 4, 4e-3);
      EXPECT_NEAR(column_of(outcome, "back", "power")[i], 0, 1e-4);
    }
    // Its power is that through one period of y.
    const double peak = std::sqrt(2 * 4 * kVacuumImpedance / (0.1 * kWaist * std::sqrt(kPi / 2)));
    for_each_phasor(outcome, [&](int i, const Vec3& point, auto e) {
      const double k = 2 * kPi * scene.band.points[i] / kLightSpeed;
      const double x = point[0] - focus[0];
      const Complex spread(1, 2 * x * std::sin(angle) / (k * kWaist * kWaist));
      const Complex exact = std::polar(1.0, 0.5 + k * x * std::sin(angle)) / std::sqrt(spread) *
                            std::exp(-std::pow(x * std::cos(angle) / kWaist, 2) / spread);
      ASSERT_LT(std::abs(e[1] / peak - exact), 0.035) << angle << " " << i << " " << x;
    });
  }
}

TEST_P(Beams, CarryOneWattInGlassWithMirrorPlanes) {
  Scene scene = empty_scene({4, 4, 1}, 0.1, Boundary::pml, 1.2, 1.5);
  scene.background = kGlass;
  scene.mirrored = {true, true, false};
  scene.sources = {GaussianBeam{"beam", along(2, -1, 0), {}, 0.8}};
  scene.monitors = {Flux{"on", {}, {kInfinity, kInfinity, 0}}};
  set_points(scene, 3);
  const Outcome outcome = run(scene, device());
  EXPECT_THAT(column_of(outcome, "on", "power"), testing::Each(testing::DoubleNear(-1, 1e-3)));
  scene.region.size[0] = 2;
  EXPECT_THAT(refusal_of(scene), testing::HasSubstr("does not fit"));
}

MAXTON_ON_EACH_DEVICE(Beams);

class Waveforms : public maxton::test::OnEachDevice {};

TEST_P(Waveforms, SourcesOfEachKindAddUpWithTheirPhasesOverAnyBand) {
  constexpr double kArea = 0.01 * 0.01;
  for (const double longest : {1.2, 20.0}) {
    Scene scene = film_scene(along(2, 1, 1), 0.01);
    scene.band.low = kLightSpeed / longest;
    set_points(scene, 5);
    scene.sources.emplace_back(Dipole{"electric", {}, 1, 2 * kArea / kVacuumImpedance, -1});
    scene.sources.emplace_back(Dipole{"magnetic", {}, 0, 2 * kArea, 2, true});
    scene.monitors = {Field{"field", Vec3{}, Vec3{0, 0, 1}}};
    for_each_phasor(run(scene, device()), [&](int i, const Vec3& point, auto e) {
      const double z = point[2];
      const double k = 2 * kPi * scene.band.points[i] / kLightSpeed;
      const Complex sheets = (z > 0 ? 1.0 : -1.0) * std::polar(1.0, 2.0) - std::polar(1.0, -1.0);
      const Complex exact =
          std::polar(2.0, 0.4 + k * z) + sheets * std::polar(1.0, k * std::abs(z));
      if (std::abs(z) > 0.02) {
        ASSERT_LT(std::abs(e[1] - exact), 3e-3) << longest << " " << i << " " << z;
      }
    });
  }
}

TEST_P(Waveforms, AContinuousWaveHasItsPhaseFromTimeZero) {
  constexpr double kFrequency = kLightSpeed / 1.3;
  const Heading heading = tilted(0.4, Polarization::s);
  for (Scene scene : {lit_scene(heading), film_scene(heading, 0.04)}) {
    scene.sources = {PlaneWave{"wave", heading, 2, 0.4, Continuous{kFrequency}}};
    scene.length = Interval{Seconds{30 / kFrequency}};
    scene.monitors = {Probe{"probe", {}}};
    const auto [times, values] = probe_signal(run(scene, device()), "probe", 1);
    for (std::size_t i = times.size() - 60; i < times.size(); ++i)
      ASSERT_NEAR(values[i], 2 * std::cos(2 * kPi * kFrequency * times[i] - 0.4), 2e-3);
  }
}

Sampled sampled(const auto& shape) {
  Sampled samples;
  for (int i = 0; i < 400; ++i) {
    samples.times.push_back(0.05 * i / kLightSpeed);
    samples.values.push_back(shape(0.05 * i - 10));
  }
  return samples;
}

TEST_P(Waveforms, AUsersWaveformArrivesAsGivenAndGivesTheSameSpectra) {
  const auto packet = [](double t) { return 3 * std::exp(-t * t / 2) * std::sin(5 * t); };
  Scene scene = lit_scene(tilted(0.5, Polarization::s));
  scene.objects = {{Cylinder{{}, 0.2, kInfinity, 1}, kGlass}};
  scene.monitors = {CrossSection{"rod"}};
  const Outcome pulsed = run(scene, device());
  wave_of(scene).waveform = sampled(packet);
  const Outcome own = run(scene, device());
  EXPECT_LT(relative_difference(column_of(own, "rod", "scattering"),
                                column_of(pulsed, "rod", "scattering")),
            1e-3);
  scene.objects.clear();
  scene.monitors = {Probe{"probe", {}}};
  const auto [times, values] = probe_signal(run(scene, device()), "probe", 1);
  for (std::size_t i = 0; i < times.size(); ++i)
    ASSERT_NEAR(values[i], packet(times[i] * kLightSpeed - 10), 5e-3);
}

TEST_P(Waveforms, ASquarePulseLeavesNoWavesThatAreTooShortForTheGrid) {
  Scene scene = plane_scene(1, 1, 0.04, 1);
  scene.sources = {Dipole{"dipole", {}, 0, 1, 0, false, sampled([](double t) {
                            return std::abs(t) < 0.3 ? 1.0 : 0.0;
                          })}};
  scene.monitors = {Probe{"probe", {0.2, 0, 0.2}}};
  EXPECT_EQ(run(scene, device()).ending.reason, "decayed");
}

MAXTON_ON_EACH_DEVICE(Waveforms);

}  // namespace
}  // namespace maxton::fdtd::test
