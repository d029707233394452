// Curved and slanted interfaces: accurate, reciprocal and stable.

#include <numbers>
#include <random>
#include <ranges>

#include "solver/fdtd/stepping/lattice.hpp"
#include "solver/fdtd/stepping/media.hpp"
#include "tests/fdtd/exact.hpp"
#include "tests/fdtd/harness.hpp"
#include "tests/fdtd/random_scene.hpp"
#include "tests/support/devices.hpp"

namespace maxton::fdtd::test {
namespace {

using std::numbers::pi;

/// The angular frequency of a wavelength in metres.
double rate_of(double wavelength) { return 2 * pi * kLightSpeed / wavelength; }

Material drude(double plasma_wavelength, double damping_share) {
  const double plasma = rate_of(plasma_wavelength);
  return {.name = "metal",
          .poles = {{.strength = plasma * plasma, .damping = damping_share * plasma}}};
}

/// An object of radius 1 m near the origin, lit along z with E along x.
Scene lit_scene(const Object& object, int cells, double shortest, double longest) {
  const double side = 2 + 12.0 / cells;
  Scene scene = empty_scene({side, side, side}, 1.0 / cells, Boundary::pml, shortest, longest);
  scene.objects = {object};
  scene.sources = {PlaneWave{"wave", {2, 1, {0, 0, 1}, {1, 0, 0}}}};
  scene.monitors = {CrossSection{"scatter"}};
  set_points(scene, 15);
  return scene;
}

template <class Exact>
double mean_error(const Outcome& outcome, std::string_view quantity, const Exact& exact) {
  const std::vector<double>& wavelengths = column_of(outcome, "scatter", "wavelength");
  double sum = 0;
  for (const auto [wavelength, found] :
       std::views::zip(wavelengths, column_of(outcome, "scatter", quantity))) {
    sum += std::abs(found / exact(wavelength) - 1);
  }
  return sum / static_cast<double>(wavelengths.size());
}

class Averages : public maxton::test::OnEachDevice {
 protected:
  static double sphere_error(const Material& material, int cells, std::string_view quantity,
                             double shortest, double longest) {
    Scene scene = lit_scene({Sphere{{}, 1}, material}, cells, shortest, longest);
    scene.mirrored = {true, true, false};
    return mean_error(run(scene, device()), quantity, [&](double wavelength) {
      const Complex index = material.is_perfect_conductor()
                                ? kInfinity
                                : std::sqrt(material.permittivity_at(kLightSpeed / wavelength, 0));
      const Efficiencies exact = Mie(index, 2 * pi / wavelength).efficiencies();
      return pi * (quantity == "scattering" ? exact.scattering : exact.absorption);
    });
  }
};

TEST_P(Averages, ADielectricSphereIsOfSecondOrder) {
  const double coarse = sphere_error({"glass", 4}, 5, "scattering", pi, 3 * pi);
  const double fine = sphere_error({"glass", 4}, 10, "scattering", pi, 3 * pi);
  EXPECT_LT(fine, 0.002);
  EXPECT_GT(std::log2(coarse / fine), 1.8);
}

TEST_P(Averages, ConductionAndWeakPolesKeepTheCoupling) {
  EXPECT_LT(sphere_error({"lossy", 4, 1e-3}, 8, "scattering", pi, 3 * pi), 0.005);
  // The loss itself is not coupled.
  EXPECT_LT(sphere_error({"lossy", 4, 1e-3}, 8, "absorption", pi, 3 * pi), 0.02);
  const double resonance = rate_of(1);
  const Material lorentz{.name = "glass",
                         .poles = {{.strength = 2.5 * resonance * resonance,
                                    .damping = resonance / 50,
                                    .resonance = resonance}}};
  EXPECT_LT(sphere_error(lorentz, 8, "scattering", pi, 3 * pi), 0.005);
}

TEST_P(Averages, APlasmonicSphereAbsorbsLikeMie) {
  EXPECT_LT(sphere_error(drude(3, 0.05), 8, "absorption", 4, 12), 0.02);
}

TEST_P(Averages, SoDoesOneWhoseConductionDominates) {
  EXPECT_LT(sphere_error({"carbon", 1, 0.05}, 8, "absorption", pi, 3 * pi), 0.02);
}

TEST_P(Averages, AConductingSphereIsNoStaircase) {
  const double coarse = sphere_error(kPec, 5, "scattering", pi, 3 * pi);
  const double fine = sphere_error(kPec, 10, "scattering", pi, 3 * pi);
  EXPECT_LT(fine, 0.01);
  EXPECT_GT(std::log2(coarse / fine), 1.3);
}

/// A closed box with slanted things of the given materials, on unequal cells.
Scene cluttered_box(unsigned seed, std::span<const Material> materials) {
  std::mt19937 random(seed);
  const auto real = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  const auto point = [&](double reach) {
    return Vec3{real(-reach, reach), real(-reach, reach), real(-reach, reach)};
  };
  Scene scene =
      empty_scene({10, 10, 10}, 1, seed % 2 == 0 ? Boundary::pec : Boundary::pmc, 50, 200);
  scene.precision = Precision::float64;
  scene.spacing = Vec3{real(0.4, 1.2), real(0.8, 1.2), real(0.8, 1.2)};
  if (seed % 3 == 0) scene.refinements = {{Box{point(2), {2, 2, 2}}, {0.5, 0.5, 0.5}}};
  for (const Material& material : materials) {
    scene.objects.push_back({Sphere{point(4), real(1.2, 2.5)}, material});
    scene.objects.push_back(
        {rotated(Box{point(4), {real(0.3, 4), real(2, 5), real(2, 5)}}, point(1)), material});
  }
  return scene;
}

const std::array<std::vector<Material>, 4> kClutter = {{
    {{"dense", 80}, {"crystal", {2, 9, 20}}},
    {drude(20, 0), {"glass", 12}},
    {kPec, {"glass", 4}, {.name = "ferrite", .permeability = 3}},
    {{"wet", 30, 0.02},
     drude(10, 0.01),
     {.name = "lorentz",
      .poles = {{.strength = 10 * std::pow(rate_of(9), 2), .resonance = rate_of(9)}}}},
}};

TEST_P(Averages, NoMixOfMaterialsGainsEnergy) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    SCOPED_TRACE(seed);
    Scene scene = cluttered_box(seed, kClutter[seed % kClutter.size()]);
    scene.objects.push_back({Box{{}, {2, 2, 2}}, {}});
    scene.sources = {Dipole{"dipole", {0.1, 0.2, 0.3}, 0}};
    scene.monitors = {Probe{"probe", {-0.2, 0.3, 0.1}}};
    scene.length = Interval{Steps{12'000}};
    const Outcome outcome = run(scene, device());
    ASSERT_EQ(outcome.ending.reason, "steps");
    const std::vector<double> field = probe_signal(outcome, "probe", 0).value;
    const auto peak = [](auto values) {
      return std::abs(std::ranges::max(values, {}, [](double each) { return std::abs(each); }));
    };
    EXPECT_LT(peak(field | std::views::drop(9000)), 2 * peak(field | std::views::take(6000)));
  }
}

TEST_P(Averages, SourceAndProbeCanChangePlacesAlsoOnAnInterface) {
  for (const unsigned seed : {0, 1, 3}) {
    SCOPED_TRACE(seed);
    Scene scene = cluttered_box(seed, kClutter[seed]);
    scene.length = Interval{Steps{600}};
    const auto heard = [&](const Vec3& from, int sent, const Vec3& to, int received) {
      scene.sources = {Dipole{"dipole", from, sent}};
      scene.monitors = {Probe{"probe", to}};
      return probe_signal(run(scene, device()), "probe", received).value;
    };
    const auto [center, radius] = std::get<Sphere>(scene.objects[scene.objects.size() - 2].shape);
    Vec3 surface = center;
    for (double& coordinate : surface)
      coordinate -= std::copysign(radius / std::numbers::sqrt3, coordinate);
    const Vec3 far = {4.2, -3.3, 0.4};
    EXPECT_LT(relative_difference(heard(surface, 0, far, 2), heard(far, 2, surface, 0)), 1e-9);
  }
}

MAXTON_ON_EACH_DEVICE(Averages);

TEST(MediaLayout, BricksHoldWhatEachEdgeSees) {
  for (unsigned seed = 0; seed < 16; ++seed) {
    const Scene scene = random_scene(seed, 24);
    const Grid grid = make_grid(scene);
    const Geometry geometry(scene, grid);
    const Media media(scene, grid, geometry);
    const IndexBox cells = grown(grid.live(), 3);
    const MediaLayout<double> layout(media, cells, cells);
    EXPECT_EQ(layout.edges.pool.size() / kValuesPerBrick,
              geometry.materials().size() + MediaCensus(media, cells).mixed_bricks);
    Neighbourhood whole(media, cells);
    int wrong = 0;
    for_each_index(cells, [&](const Index3& cell) {
      const int axis = wrap(cell[0] + cell[1] + cell[2], 3);
      const EdgeMedium medium = whole.edge(cell, axis);
      const bool is_sparse = whole.is_coupled(cell, axis) || !medium.branches.empty();
      wrong += layout.edges.view().at(cell)[gain_at(axis)] != (is_sparse ? 1 : medium.gain) ? 1 : 0;
    });
    EXPECT_EQ(wrong, 0) << seed;
  }
}

}  // namespace
}  // namespace maxton::fdtd::test
