#include "solver/fdtd/geometry/geometry.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "solver/fdtd/media/media.hpp"
#include "tests/fdtd/harness.hpp"

namespace maxton::fdtd::test {
namespace {

using std::numbers::pi;

/// Objects in a cube of 20 unit cells, whose node (10, 10, 10) is the origin.
class Cube {
 public:
  explicit Cube(std::vector<Object> objects, Boundary sides = Boundary::pec)
      : scene_(with(std::move(objects), sides)),
        grid_(make_grid(scene_)),
        geometry_(scene_, grid_),
        media_(scene_, grid_, geometry_) {}

  [[nodiscard]] double permittivity(Index3 from_origin, int axis) const {
    for (int a = 0; a < 3; ++a) from_origin[a] += grid_.axes[a].region.begin + 10;
    return media_.relative({from_origin, axis}, scene_.band.center()).real();
  }
  [[nodiscard]] bool is_metal(const Index3& from_origin, int axis) const {
    return std::isinf(permittivity(from_origin, axis));
  }

 private:
  static Scene with(std::vector<Object> objects, Boundary sides) {
    Scene scene = empty_scene({20, 20, 20}, 1, sides, 40, 80);
    scene.objects = std::move(objects);
    return scene;
  }

  Scene scene_;
  Grid grid_;
  Geometry geometry_;
  Media media_;
};

Object slab(double low, double high, const Material& material) {
  return {Box{{0, 0, (low + high) / 2}, {kInfinity, kInfinity, high - low}}, material};
}

TEST(Geometry, LayersAverageInParallelAlongAndInSeriesAcross) {
  const Cube cube({slab(-5, 0.25, {"a", 4}), slab(0.25, 5, {"b", 9})});
  EXPECT_NEAR(cube.permittivity({0, 0, 0}, 0), 0.75 * 4 + 0.25 * 9, 1e-12);
  EXPECT_NEAR(cube.permittivity({0, 0, 0}, 2), 1 / (0.25 / 4 + 0.75 / 9), 1e-12);
}

TEST(Geometry, RoundShapesKeepTheirVolumeWhereverTheyLie) {
  // At low contrast, every way of averaging gives the share of the volume.
  const Material faint{"faint", 1.000001};
  const auto volume_of = [&](const Shape& shape) {
    const Cube cube({{shape, faint}}, Boundary::periodic);
    double sum = 0;
    for_each_index({{{-10, 10}, {-10, 10}, {-10, 10}}},
                   [&](const Index3& cell) { sum += cube.permittivity(cell, 0) - 1; });
    return sum / (faint.permittivity[0] - 1);
  };
  EXPECT_NEAR(volume_of(Sphere{{0.3, 0.1, -0.4}, 5}) / (4 * pi * 125 / 3), 1, 1e-3);
  EXPECT_NEAR(volume_of(Sphere{{9.3, -8, 10}, 5}) / (4 * pi * 125 / 3), 1, 1e-3);
  EXPECT_NEAR(volume_of(Cylinder{{0.3, 0.1, -0.4}, 4.2, 7.3, 1}) / (pi * 4.2 * 4.2 * 7.3), 1, 2e-3);
  EXPECT_NEAR(volume_of(Sphere{{0.3, 0.1, -0.4}, 0.3}) / (4 * pi * 0.027 / 3), 1, 0.05);
  EXPECT_NEAR(volume_of(Sphere{{0.3, 0.1, -0.4}, 0.03}) / (4 * pi * 27e-6 / 3), 1, 0.05);
}

TEST(Geometry, LaterObjectsCoverEarlierOnes) {
  const Cube cube({{Sphere{{}, 8}, kPec}, {Sphere{{}, 4}, {"core", 3}}});
  EXPECT_DOUBLE_EQ(cube.permittivity({0, 0, 0}, 0), 3);
  EXPECT_TRUE(cube.is_metal({6, 0, 0}, 0));
}

TEST(Geometry, ASheetSurvivesRoundingAndTheSubstrateUnderIt) {
  for (const double height : {-1e-13, 0.0, 1e-13, 0.4}) {
    const Cube cube({{Box{{0, 0, height}, {6, 6, 0}}, kPec}, slab(-3, height, {"board", 4})});
    EXPECT_TRUE(cube.is_metal({2, 3, 0}, 0));
    EXPECT_FALSE(cube.is_metal({3, 3, 0}, 0));
    EXPECT_FALSE(cube.is_metal({0, 0, 0}, 2));
    EXPECT_FALSE(cube.is_metal({0, 0, 1}, 0));
  }
}

TEST(Geometry, AFlatHoleOpensASheetButKeepsItsRim) {
  const Cube cube({slab(0, 0, kPec), {Box{{}, {4, 4, 0}}, {}}});
  EXPECT_FALSE(cube.is_metal({0, 1, 0}, 0));
  EXPECT_TRUE(cube.is_metal({0, 2, 0}, 0));
}

TEST(Geometry, AHoleAsThinAsItsFilmOpensItButACoatingDoesNot) {
  for (const double thickness : {0.0, 0.2}) {
    const Object film = slab(0.1, 0.1 + thickness, kPec);
    EXPECT_FALSE(
        Cube({film, {Cylinder{{0, 0, 0.1 + thickness / 2}, 3, 0.2}, {}}}).is_metal({0, 0, 0}, 0));
    EXPECT_TRUE(Cube({film, slab(0.1 + thickness, 0.45, {"coating", 4})}).is_metal({0, 0, 0}, 0));
  }
}

TEST(Geometry, ThinRodsAndNarrowSlitsSurvive) {
  EXPECT_TRUE(Cube({{Cylinder{{3.3, 0.4, 0}, 0.1, 10}, kPec}}).is_metal({3, 0, 2}, 2));
  const Cube slit({slab(0, 0, kPec), {Box{{0.1, 0, 0}, {0.3, 8, 0}}, {}}});
  EXPECT_FALSE(slit.is_metal({0, 0, 0}, 0));
  EXPECT_TRUE(slit.is_metal({-1, 0, 0}, 0));
}

TEST(Geometry, SnappingKeepsMirrorSymmetry) {
  const Cube cube({{Box{{}, {5, 5, 0}}, kPec}, slab(4.5, 4.5, kPec), slab(-4.5, -4.5, kPec)});
  for (int i = 0; i < 8; ++i) {
    EXPECT_EQ(cube.is_metal({i, 0, 0}, 1), cube.is_metal({-i, 0, 0}, 1));
    EXPECT_EQ(cube.is_metal({0, 0, i}, 1), cube.is_metal({0, 0, -i}, 1));
  }
}

TEST(Geometry, WhatReachesTheRegionsEdgeRunsOnThroughTheAbsorber) {
  const Cube cube({{Box{{}, {20, 4, 4}}, {"guide", 4}}, {Box{{0, 6, 0}, {19, 2, 2}}, {"short", 2}}},
                  Boundary::pml);
  for (const int x : {-19, -10, 10, 19}) {
    EXPECT_DOUBLE_EQ(cube.permittivity({x, 0, 0}, 1), 4);
    EXPECT_DOUBLE_EQ(cube.permittivity({x, 6, 0}, 1), 1);
  }
}

}  // namespace
}  // namespace maxton::fdtd::test
