// Far fields, against a dipole's images and plane waves, and the Mie series.

#include <functional>

#include "solver/fdtd/geometry/vectors.hpp"
#include "tests/fdtd/exact.hpp"
#include "tests/fdtd/open_scene.hpp"
#include "tests/support/devices.hpp"

namespace maxton::fdtd::test {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr Complex kI{0, 1};

const FarField kAllRound{"far", {0, 0.4, 1.1, kPi / 2, 1.9, 2.6, kPi}, {0, 0.7, 2.1, 3.5, 5.2}};

/// A dipole's moment in A·m, and its place.
struct Moment {
  Vec3 along;
  Vec3 position;
};

/// The largest error of the fields at the highest frequency, over the largest exact one. `exact`
/// takes a direction and a unit vector across it.
template <class Exact>
double error_of_fields(const Outcome& outcome, const FarField& far, const Exact& exact) {
  const std::array found = {array_of(outcome, "far", "E_theta"), array_of(outcome, "far", "E_phi")};
  double worst = 0;
  double largest = 0;
  for (int i = 0; i < std::ssize(far.theta); ++i) {
    for (int j = 0; j < std::ssize(far.phi); ++j) {
      const Complex down = std::polar(1.0, far.theta[i]);
      const Complex round = std::polar(1.0, far.phi[j]);
      const Vec3 way = {down.imag() * round.real(), down.imag() * round.imag(), down.real()};
      const std::array across = {
          Vec3{down.real() * round.real(), down.real() * round.imag(), -down.imag()},
          Vec3{-round.imag(), round.real(), 0}};
      for (const int part : {0, 1}) {
        const Complex expected = exact(way, across[part]);
        largest = std::max(largest, std::abs(expected));
        worst = std::max(worst, std::abs(found[part].at({2, i, j}) - expected));
      }
    }
  }
  return worst / largest;
}

/// For a wavelength of 1 m in vacuum.
Complex field_of(const Moment& moment, const Vec3& way, const Vec3& across) {
  return kI * kVacuumImpedance / 2.0 * vec::dot(moment.along, across) *
         std::polar(1.0, -2 * kPi * vec::dot(way, moment.position));
}

class FarFields : public maxton::test::OnEachDevice {};

TEST_P(FarFields, OfADipoleAreSecondOrderInSizeAndPhase) {
  const auto error_at = [&](double spacing) {
    const Moment moment{{1, 0, 0}, {0.1, 0, 0}};
    Scene scene = open_scene({0.6, 0.4, 0.4}, spacing, {"dipole", moment.position, 0});
    scene.mirrored = {false, true, true};
    scene.monitors = {kAllRound};
    const Outcome outcome = run(scene, device());
    for (const double peak : column_of(outcome, "far", "peak_directivity")) {
      EXPECT_NEAR(peak / 1.5, 1, 0.005);
    }
    EXPECT_NEAR(column_of(outcome, "far", "radiated_power").back() / (kVacuumImpedance * kPi / 3),
                1, 0.01);
    return error_of_fields(outcome, kAllRound, std::bind_front(field_of, moment));
  };
  const double fine = error_at(0.025);
  EXPECT_LT(fine, 0.002);
  EXPECT_NEAR(std::log2(error_at(0.05) / fine), 2, 0.2);
}

TEST_P(FarFields, BetweenWallsAreThoseOfTheImagesHoweverTheSceneIsTurned) {
  const Vec3 at = {0.03, -0.04, 0.07};
  Scene scene = open_scene({0.4, 0.4, 0.4}, 0.04, {"dipole", at, 0});
  scene.boundary[1][0] = Boundary::pmc;
  scene.boundary[2][1] = Boundary::pec;
  scene.monitors = {kAllRound};
  const auto exact = [&](const Vec3& way, const Vec3& across) {
    Complex sum;
    if (way[1] < -1e-9 || way[2] > 1e-9) return sum;
    for (const double y : {at[1], -0.4 - at[1]}) {
      sum += field_of({{1, 0, 0}, {at[0], y, at[2]}}, way, across) +
             field_of({{-1, 0, 0}, {at[0], y, 0.4 - at[2]}}, way, across);
    }
    return sum;
  };
  for (const int row_axis : {0, 1, 2}) {
    const Outcome outcome = run(scene, device(), {.row_axis = row_axis});
    EXPECT_LT(error_of_fields(outcome, kAllRound, exact), 0.01) << row_axis;
  }
}

TEST_P(FarFields, OverASubstrateFollowFresnelOnAGradedGrid) {
  constexpr double kIndex = 1.5;
  constexpr double kHeight = 0.13;
  Scene scene = open_scene({0.6, 0.5, 0.5}, 1, {"dipole", {kHeight, 0, 0}, 0});
  scene.spacing.reset();
  scene.mirrored = {false, true, true};
  scene.objects = {{Box{{-1, 0, 0}, {2, kInfinity, kInfinity}}, {"glass", kIndex * kIndex}}};
  scene.monitors = {kAllRound, Purcell{"own"}};
  const Outcome outcome = run(scene, device());
  const auto exact = [&](const Vec3& way, const Vec3& across) {
    const double index = way[0] > 0 ? 1 : kIndex;
    const double other = kIndex / index;
    const double cosine = std::abs(way[0]);
    const Complex beyond =
        std::sqrt(Complex(1 - std::pow(index / other, 2) * (1 - cosine * cosine)));
    const Complex reflected = (other * cosine - index * beyond) / (other * cosine + index * beyond);
    const Complex unit = field_of({{1, 0, 0}, {}}, way, across);
    if (way[0] < 0) {
      return unit * (1.0 + reflected) * kIndex * kIndex * std::exp(2 * kPi * kI * beyond * kHeight);
    }
    const Complex turn = std::polar(1.0, 2 * kPi * cosine * kHeight);
    return unit * (1.0 / turn + reflected * turn);
  };
  EXPECT_LT(error_of_fields(outcome, kAllRound, exact), 0.01);
  EXPECT_LT(relative_difference(column_of(outcome, "far", "radiated_power"),
                                column_of(outcome, "own", "power")),
            0.01);
}

TEST_P(FarFields, OfALineCurrentLieInItsPlane) {
  for (const int flat : {0, 1, 2}) {
    Vec3 size = {0.6, 0.6, 0.6};
    size[flat] = 0;
    Vec3 at = {0.11, -0.07, 0.05};
    at[flat] = 0;
    Scene scene = open_scene(size, 0.025, {"line", at, flat});
    scene.monitors = {FarField{"far"}};
    const Outcome outcome = run(scene, device());
    FarField found;
    for (const Complex angle : array_of(outcome, "far", "theta").values)
      found.theta.push_back(angle.real());
    for (const Complex angle : array_of(outcome, "far", "phi").values)
      found.phi.push_back(angle.real());
    const auto exact = [&](const Vec3& way, const Vec3& across) {
      Moment moment{{}, at};
      moment.along[flat] = 1 / 0.025;
      return field_of(moment, way, across) * std::polar(1.0, kPi / 4);
    };
    EXPECT_LT(error_of_fields(outcome, found, exact), 0.005) << flat;
    EXPECT_NEAR(column_of(outcome, "far", "peak_directivity").back(), 1, 0.005);
  }
}

TEST_P(FarFields, GiveASpheresRadarCrossSectionInAMedium) {
  constexpr double kRadius = 0.2;
  constexpr double kIndex = 1.3;
  Scene scene = open_scene({0.6, 0.6, 0.6}, kRadius / 10, {});
  scene.background = {"liquid", kIndex * kIndex};
  scene.mirrored = {true, true, false};
  scene.objects = {{Sphere{{}, kRadius}, kPec}};
  scene.sources = {PlaneWave{.name = "wave", .amplitude = 3}};
  scene.monitors = {kAllRound};
  const Outcome outcome = run(scene, device());
  const StoredArray radar = array_of(outcome, "far", "radar_cross_section");
  for (int f = 0; f < 3; ++f) {
    const Mie mie(kInfinity, kIndex * kRadius * wavenumber(scene.band.points[f]));
    const double area = kPi * kRadius * kRadius;
    EXPECT_NEAR(column_of(outcome, "far", "backscattering")[f] / area / mie.radar(kPi, 0), 1, 0.03);
    for (int i = 0; i < std::ssize(kAllRound.theta); ++i) {
      for (int j = 0; j < std::ssize(kAllRound.phi); ++j) {
        const double exact = mie.radar(kAllRound.theta[i], kAllRound.phi[j]);
        EXPECT_NEAR(radar.at({f, i, j}).real() / area, exact, 0.02 * std::max(exact, 1.0));
      }
    }
  }
}

MAXTON_ON_EACH_DEVICE(FarFields);

TEST(FarFieldErrors, NameTheKeyAndTheCause) {
  Scene scene;
  const auto expect = [&](std::string_view start) {
    EXPECT_TRUE(error_of(scene).starts_with(start)) << error_of(scene);
    scene = open_scene({1, 1, 1}, 0.05, {"dipole", {}, 2});
    scene.monitors = {FarField{"far"}};
  };
  scene = open_scene({1, 1, 0}, 0.05, {"line", {}, 2});
  scene.monitors = {FarField{"far", {1}}};
  expect("monitors.0.theta: theta = 57.2958° with phi = 0° leaves the plane");
  expect("none");
  scene.boundary[1].fill(Boundary::periodic);
  expect("monitors.0.type: needs open space round the scene, which repeats along y");
  scene.boundary[0].fill(Boundary::pec);
  expect("monitors.0.type: needs open space round the scene, which lies between two walls");
  scene.background = {"soil", 2, 1e-3};
  expect("monitors.0.type: needs a lossless medium");
  scene.background = {"crystal", {2, 2, 3}};
  expect("monitors.0.type: needs an isotropic background");
  scene.objects = {{Cylinder{{0.2, 0, 0}, 0.1, kInfinity}, {"glass", 2}}};
  expect("objects.0: it reaches the region's edge along z");
  scene.objects = {{Sphere{{0.3, 0, 0}, 0.17}, {"glass", 2}}};
  expect("grid.size: there is too little room");
  scene.monitors = {FarField{"far", {}, {}, Vec3{0.3, 0, 0}, Vec3{0.2, 0.2, 0.2}}};
  expect("monitors.0.size: makes a box that leaves out some of sources.0");
}

}  // namespace
}  // namespace maxton::fdtd::test
