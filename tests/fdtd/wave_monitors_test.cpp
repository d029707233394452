// Cross-sections, reflection and transmission, against exact answers.

#include "tests/fdtd/wave_scenes.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/memory_archive.hpp"

namespace maxton::fdtd::test {
namespace {

/// The larger error of R and T, for layers that start at -0.2 m and a last medium.
double stack_error(Scene scene, Device device, double angle, Polarization polarization,
                   const std::vector<std::pair<Material, double>>& films, const Material& last) {
  const Heading heading = wave_of(scene).heading;
  double depth = -0.2;
  for (const auto& [material, thickness] : films) {
    scene.objects.push_back(layer(heading, depth, depth + thickness, material));
    depth += thickness;
  }
  scene.objects.push_back(layer(heading, depth, 9, last));
  const Outcome outcome = run(scene, device);
  double worst = 0;
  for (int i = 0; i < std::ssize(scene.band.points); ++i) {
    const double frequency = scene.band.points[i];
    std::vector<Layer> layers;
    layers.reserve(films.size());
    for (const auto& [material, thickness] : films)
      layers.push_back({index_of(material, frequency), thickness});
    const auto [r, t] =
        transfer_matrix(index_of(scene.background, frequency).real(), layers,
                        index_of(last, frequency), kLightSpeed / frequency, angle, polarization);
    const double error = std::max(std::abs(column_of(outcome, "split", "reflectance")[i] - r),
                                  std::abs(column_of(outcome, "split", "transmittance")[i] - t));
    if (!(error <= worst)) worst = std::isnan(error) ? kInfinity : error;
  }
  return worst;
}

/// A limit on the run's length makes flat layers be stepped too.
constexpr UntilDecayed kStepped{.max_duration = 1};

class WaveMonitors : public maxton::test::OnEachDevice {};

TEST_P(WaveMonitors, FilmsAreSecondOrderAlongAnyAxisAndIntoALossyMedium) {
  for (int axis = 0; axis < 3; ++axis) {
    const Heading heading = along(axis, axis == 1 ? -1 : 1, (axis + 1) % 3);
    const Material& last = axis == 0 ? kGlass : kLossy;
    const auto error_at = [&](double spacing) {
      return stack_error(film_scene(heading, spacing), device(), 0, Polarization::s,
                         {{{"high", 6}, 0.5 + 0.3 * spacing}}, last);
    };
    const double fine = error_at(0.005);
    EXPECT_LT(fine, 1e-3) << axis;
    EXPECT_NEAR(std::log2(error_at(0.01) / fine), 2, 0.3) << axis;
  }
}

TEST_P(WaveMonitors, TiltedFilmsKeepTheirAngleAtSecondOrderWhetherSteppedOrNot) {
  for (const Polarization polarization : {Polarization::s, Polarization::p}) {
    const auto error_at = [&](double spacing, const UntilDecayed& length) {
      Scene scene = film_scene(tilted(kPi / 4, polarization), spacing);
      scene.region.size[2] = 1;
      scene.length = length;
      set_points(scene, 2);
      return stack_error(scene, device(), kPi / 4, polarization, {{kDye, 0.2}, {kMetal, 0.04}},
                         kGlass);
    };
    const double fine = error_at(0.01, {});
    EXPECT_LT(fine, 2e-3);
    EXPECT_NEAR(std::log2(fine / error_at(0.005, {})), 2, 0.1);
    EXPECT_NEAR(error_at(0.01, kStepped), fine, 1e-4);
  }
}

TEST_P(WaveMonitors, SteepAnglesTotalReflectionAndAPlasmonFollowTheTransferMatrix) {
  const auto error = [&](double degrees, const Material& first,
                         const std::vector<std::pair<Material, double>>& films,
                         const Material& last) {
    Scene scene = film_scene(tilted(degrees * kPi / 180, Polarization::p), 0.002);
    scene.background = first;
    return stack_error(scene, device(), degrees * kPi / 180, Polarization::p, films, last);
  };
  EXPECT_LT(error(89, {}, {}, kGlass), 1e-4);
  EXPECT_LT(error(56.31, {}, {}, kGlass), 1e-7) << "Brewster's angle";
  EXPECT_LT(error(41.5, kGlass, {}, {}), 1e-4) << "just under the critical angle";
  EXPECT_LT(error(42, kGlass, {}, {}), 1e-9);
  EXPECT_LT(error(43, kGlass, {{kMetal, 0.08}}, {}), 2e-3);
}

TEST_P(WaveMonitors, AnEvanescentWaveInTheAbsorberTakesNoPower) {
  Scene scene = film_scene(tilted(0.9, Polarization::p), 0.04);
  scene.background = kGlass;
  scene.region.size[2] = 0.8;
  scene.length = kStepped;
  scene.band = {scene.band.low, scene.band.low, {scene.band.low}};
  EXPECT_LT(stack_error(scene, device(), 0.9, Polarization::p, {}, {}), 1e-4);
}

TEST_P(WaveMonitors, ALossyIncidentMediumCountsFromTheFirstInterface) {
  Scene scene = film_scene(along(2, 1, 0), 0.005);
  scene.background = {"murky", 4, 2e-4};
  EXPECT_LT(stack_error(scene, device(), 0, Polarization::s, {{kGlass, 0.3}}, {}), 3e-3);
}

TEST_P(WaveMonitors, ASolvedStackHasTheFieldsOfASteppedOne) {
  Scene scene = film_scene(fdtd::tilted(2, -1, 0.4, 0.5, 1, 2), 0.04);
  scene.region.size = {0.12, 0.04, 1.2};
  scene.boundary[2][0] = Boundary::pec;
  scene.objects = {{Box{{0, 0, -0.3}, {kInfinity, kInfinity, 0.25}}, kDye}};
  scene.monitors.emplace_back(Field{"all"});
  set_points(scene, 2);
  const Outcome solved = run(scene, device());
  scene.length = kStepped;
  const Outcome stepped = run(scene, device());
  EXPECT_EQ(solved.steps, 0);
  EXPECT_GT(stepped.steps, 0);
  for (const auto& [field, unit] : {std::pair("E", 1.0), {"H", kVacuumImpedance}}) {
    const std::vector<Complex> expected = array_of(stepped, "all", field).values;
    const std::vector<Complex> actual = array_of(solved, "all", field).values;
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t i = 0; i < actual.size(); ++i)
      ASSERT_LT(unit * std::abs(actual[i] - expected[i]), 2e-3) << field << i;
  }
}

TEST_P(WaveMonitors, TheRunsOfATiltedWaveGoOnFromAnyCheckpoint) {
  Scene scene = film_scene(tilted(0.3, Polarization::p), 0.05);
  scene.objects = {layer(along(2, 1, 0), 0, 0.3, kDye)};
  scene.length = kStepped;
  set_points(scene, 3);
  const std::unique_ptr<Plan> plan = make_plan(scene);
  std::unique_ptr<Simulation> simulation = plan->start(device(), {});
  int restarts = 0;
  for (int stretch = 1; !simulation->advance({}); ++stretch) {
    if (stretch % 17 != 0) continue;
    maxton::test::MemoryArchive archive;
    simulation->transfer(archive);
    archive.start_loading();
    simulation = plan->start(device(), {});
    simulation->transfer(archive);
    ++restarts;
  }
  EXPECT_GT(restarts, 6);
  const maxton::test::Finished finished{
      {"settled", ""}, simulation->progress().steps, simulation->tables()};
  expect_same({finished, {}}, run(scene, device()));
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
      EXPECT_NEAR(passed.at({i, order, 0}).real(), exact, 0.02 * exact);
  }
}

TEST_P(WaveMonitors, ABlazedGratingsOrdersAddUpAndLeanOneWay) {
  for (const double angle : {0.0, 0.2}) {
    Scene scene = plane_scene(5.2, 3, 0.1, 1);
    scene.boundary[0].fill(Boundary::periodic);
    wave_of(scene).heading = tilted(angle, Polarization::s);
    // Its four steps each add a quarter of a turn at 1.2 m, which sends 8/π² into order 1.
    for (int step = 1; step < 4; ++step) {
      scene.objects.push_back(
          {Box{{-1.95 + 1.3 * step, 0, 0}, {1.3, kInfinity, 0.6 * step}}, kGlass});
    }
    scene.monitors = {ReflectionTransmission{"split"}};
    scene.band.points = {kLightSpeed / 1.2, kLightSpeed / 1.9};
    const Outcome outcome = run(scene, device());
    const StoredArray back = array_of(outcome, "split", "order_reflectance");
    const StoredArray passed = array_of(outcome, "split", "order_transmittance");
    const std::int64_t zeroth = passed.shape[1] / 2;
    for (int i = 0; i < 2; ++i) {
      Complex sum;
      for (int order = 0; order < passed.shape[1]; ++order) {
        const double sine =
            std::sin(angle) + static_cast<double>(order - zeroth) * (i == 0 ? 1.2 : 1.9) / 5.2;
        const Complex share = back.at({i, order, 0}) + passed.at({i, order, 0});
        EXPECT_EQ(share.real() > 0, std::abs(sine) < 1) << order;
        sum += share;
      }
      EXPECT_NEAR(sum.real(), 1, 2e-4);
      EXPECT_NEAR(column_of(outcome, "split", "reflectance")[i] +
                      column_of(outcome, "split", "transmittance")[i],
                  1, 2e-4);
    }
    // Like a prism, it bends light towards its thick side.
    EXPECT_GT(passed.at({0, zeroth + 1, 0}).real(), 0.5);
    EXPECT_LT(passed.at({0, zeroth - 1, 0}).real(), 0.1);
  }
}

TEST_P(WaveMonitors, WallsOrMirrorsStandForPeriodicSides) {
  for (const int electric : {0, 1}) {
    Scene scene = plane_scene(0.8, 1.2, 0.05, electric);
    scene.boundary[0].fill(Boundary::periodic);
    scene.objects = {{Cylinder{{}, 0.25, kInfinity, 1}, kLossy}};
    scene.monitors = {ReflectionTransmission{"split"}};
    const Outcome repeated = run(scene, device());
    scene.mirrored[0] = true;
    expect_same(run(scene, device()), repeated, 1e-3);
    scene.mirrored[0] = false;
    scene.boundary[0].fill(electric == 0 ? Boundary::pec : Boundary::pmc);
    const Outcome walled = run(scene, device());
    for (const char* name : {"reflectance", "transmittance"}) {
      EXPECT_LT(
          relative_difference(column_of(walled, "split", name), column_of(repeated, "split", name)),
          1e-3);
    }
  }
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

TEST_P(WaveMonitors, ALossySubstrateOrHostIsLeftOutWhateverTheBox) {
  // Without any loss, its absorption would be set to 0.
  const Material faint{"faint", 2.25, 1e-12};
  for (const double height : {-0.15, 0.1, kInfinity}) {
    Scene scene = plane_scene(1.4, 1.4, 0.025, 1);
    if (std::isinf(height)) {
      scene.background = {"murky", 1.5, 2e-4};
    } else {
      scene.objects = {layer(along(2, 1, 1), 0.11, 9, kLossy)};
    }
    scene.objects.push_back(
        {Cylinder{{0, 0, std::isinf(height) ? 0 : height}, 0.2, kInfinity, 1}, faint});
    scene.monitors = {CrossSection{"rod"}};
    const Outcome tight = run(scene, device());
    wave_of(scene).box_size = Vec3{1.2, 1, 1.2};
    const Outcome wide = run(scene, device());
    for (int i = 0; i < 9; ++i) {
      const double scattering = column_of(tight, "rod", "scattering")[i];
      EXPECT_NEAR(column_of(wide, "rod", "scattering")[i] / scattering, 1, 1e-3) << height;
      // The layer's loss is known only roughly in the cells that the rod cuts.
      EXPECT_NEAR(column_of(wide, "rod", "absorption")[i] / scattering, 0,
                  height == 0.1 ? 5e-3 : 1e-3)
          << height;
    }
  }
}

TEST_P(WaveMonitors, AThinRodOverASubstrateScattersAsALineCurrentWithItsImage) {
  constexpr double kHeight = 0.3;
  constexpr double kSide = 0.05;
  constexpr double kAngle = 0.5;
  Scene scene = plane_scene(0.6, 1, 0.0125, 1);
  scene.precision = Precision::float64;
  wave_of(scene).heading = tilted(kAngle, Polarization::s);
  scene.objects = {layer(along(2, 1, 1), kHeight, 9, kPec),
                   {Box{{}, {kSide, kInfinity, kSide}}, {"faint", 1.01}}};
  scene.monitors = {CrossSection{"rod"}};
  const Outcome outcome = run(scene, device());
  for (int i = 0; i < 9; ++i) {
    const double k = 2 * kPi * scene.band.points[i] / kLightSpeed;
    const double moment = 0.01 * kSide * kSide * 2 * std::sin(k * kHeight * std::cos(kAngle));
    const double exact =
        k * k * k * moment * moment / 4 * (1 - std::cyl_bessel_j(0, 2 * k * kHeight));
    EXPECT_NEAR(column_of(outcome, "rod", "scattering_width")[i] / exact, 1, 0.025);
  }
}

MAXTON_ON_EACH_DEVICE(WaveMonitors);

}  // namespace
}  // namespace maxton::fdtd::test
