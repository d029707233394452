// Where the cells of a graded grid lie.

#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "solver/core/errors.hpp"
#include "solver/fdtd/checks.hpp"
#include "tests/fdtd/harness.hpp"

namespace maxton::fdtd::test {
namespace {

const Material kSilicon{"silicon", 12.25};
/// Its decay length is 1/40 of a metre.
const Material kMetal{.name = "metal",
                      .poles = {{.strength = std::pow(40 * kLightSpeed, 2), .damping = 1e7}}};

Scene graded_scene(const Vec3& size, Boundary sides = Boundary::pml) {
  Scene scene = empty_scene(size, 1, sides, 1, 2);
  scene.spacing.reset();
  scene.resolution = 20;
  scene.sources = {PlaneWave{"wave"}};
  return scene;
}

bool has_node_at(const Axis& axis, double position) {
  return std::abs(std::remainder(axis.index_at(position), 1)) < kSnapTolerance;
}

/// Across the sides too.
double steepest_growth(const Axis& axis) {
  double steepest = 1;
  for (int node = 0; node <= axis.cells; ++node) {
    const double ratio = axis.width(node) / axis.width(node - 1);
    steepest = std::max({steepest, ratio, 1 / ratio});
  }
  return steepest;
}

TEST(GradedAxes, GoOnPastEachKindOfSide) {
  using enum Boundary;
  for (const auto& sides : {std::array{pml, pml}, {pec, pml}, {pmc, pec}, {periodic, periodic}}) {
    Scene scene = graded_scene({1, 1, 1});
    scene.boundary[0] = sides;
    scene.sources = {Dipole{"dipole"}};
    scene.refinements = {{{{0.3, 0, 0}, {0.1, 0, 0}}, {0.01, 1, 1}}};
    const Axis axis = make_grid(scene).axes[0];
    ASSERT_FALSE(axis.is_uniform());
    for (int cell = -3 * axis.cells; cell < 4 * axis.cells; ++cell) {
      ASSERT_NEAR(axis.position(cell + 1) - axis.position(cell), axis.width(cell), 1e-13);
      ASSERT_NEAR(axis.index_at(axis.position(cell + 0.3)), cell + 0.3, 1e-10);
      ASSERT_EQ(axis.width_at(axis.position(cell + 0.5)), axis.width(cell));
    }
    const int end = axis.region.end;
    EXPECT_EQ(axis.width(end + 4), axis.width(sides[1] == pml        ? end - 1
                                              : sides[1] == periodic ? 4
                                                                     : end - 5));
    EXPECT_EQ(axis.index_at(kInfinity), kInfinity);
  }
}

TEST(GradedGrids, ResolveEachMaterialWhereItLies) {
  Scene scene = graded_scene({4, 4, 4});
  scene.objects = {{Sphere{{0.3, 0, -0.2}, 0.5}, kSilicon}};
  const Grid grid = make_grid(scene);
  EXPECT_NEAR(cells_per_wavelength(scene, grid), 20, 0.5);
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    const double center = std::get<Sphere>(scene.objects[0].shape).center[a];
    EXPECT_NEAR(axis.width_at(center), 1 / 70.0, 0.02 / 70);
    EXPECT_NEAR(axis.widest_within(center - 0.5, center + 0.5), axis.width_at(center), 1e-12);
    EXPECT_NEAR(axis.width(0), 1 / 20.0, 0.02 / 20);
    EXPECT_LT(steepest_growth(axis), 1.3);
  }
}

TEST(GradedGrids, ResolveASkinOnlyAsDeepAsTheFieldReaches) {
  Scene scene = graded_scene({0.7, 0.7, 4}, Boundary::periodic);
  scene.boundary[2].fill(Boundary::pml);
  scene.objects = {{Box{{0, 0, 1.123}, {kInfinity, 0.7, 2}}, kMetal}};
  const Grid grid = make_grid(scene);
  EXPECT_TRUE(grid.axes[0].flat() && grid.axes[1].flat());
  EXPECT_TRUE(has_node_at(grid.axes[2], 0.123));
  EXPECT_LT(grid.axes[2].widest_within(0.123, 0.123 + 3.0 / 40), 1.0 / 40 / 3);
  EXPECT_GT(grid.axes[2].width_at(1), 0.04);
}

TEST(GradedGrids, KeepAThinPeriodOneCellUnderADipole) {
  Scene scene = graded_scene({2, 2, 0.05});
  scene.boundary[2].fill(Boundary::periodic);
  scene.sources = {Dipole{"dipole"}};
  scene.resolution = 50;
  scene.refinements = {{{{}, {0.1, 0.1, 0.1}}, {0.001, 0.001, 0.001}}};
  EXPECT_TRUE(make_grid(scene).axes[2].flat());
  scene.region.size[2] = 0.5;
  EXPECT_FALSE(make_grid(scene).axes[2].flat());
}

TEST(GradedGrids, PutPlanesOnMetalAndCellsInItsGaps) {
  Scene scene = graded_scene({2, 2, 2});
  scene.objects = {{Box{{-0.203, 0, 0.0371}, {0.4, 0.2, 0}}, kPec},
                   {Box{{0.21, 0, 0.0371}, {0.414, 0.2, 0}}, kPec}};
  const auto [x, y, z] = make_grid(scene).axes;
  const auto past_node = [](const Axis& axis, double at) {
    return std::remainder(axis.index_at(at), 1);
  };
  for (const double edge : {-0.403, 0.003}) EXPECT_NEAR(past_node(x, edge), -1.0 / 3, 0.1);
  for (const double edge : {-0.003, 0.417}) EXPECT_NEAR(past_node(x, edge), 1.0 / 3, 0.1);
  EXPECT_NEAR(past_node(y, 0.1), 1.0 / 3, 0.1);
  EXPECT_TRUE(has_node_at(z, 0.0371));
  EXPECT_GE(x.index_at(0.003) - x.index_at(-0.003), 3);
}

TEST(GradedGrids, KeepSheetsThatAbutOnOnePlane) {
  Scene scene = graded_scene({2, 2, 2});
  scene.objects = {{Box{{-0.17, 0, 0}, {0.4, 0.5, 0}}, kPec},
                   {Box{{0.28, 0, 0}, {0.5, 0.1, 0}}, kPec}};
  EXPECT_TRUE(has_node_at(make_grid(scene).axes[0], 0.03));
}

TEST(GradedGrids, ResolveTheWallOfAMetalShell) {
  Scene scene = graded_scene({1, 1, 1});
  scene.objects = {{Sphere{{}, 0.1}, kMetal}, {Sphere{{}, 0.08}, {"glass", 2.25}}};
  const Axis axis = make_grid(scene).axes[0];
  EXPECT_NEAR(axis.index_at(0.1) - axis.index_at(0.08), 6, 0.5);
}

TEST(GradedGrids, LeaveNoSliverBetweenFacesThatNearlyMeet) {
  for (const Material& material : {kSilicon, kMetal, kPec}) {
    Scene scene = graded_scene({2, 2, 2});
    scene.objects = {{Box{{-0.2, 0, 0}, {0.4, 0.3, 0.3}}, material},
                     {Box{{0.2, 0, 0}, {0.4, 0.3, 0.3}}, material}};
    const double time_step = make_grid(scene).time_step;
    std::get<Box>(scene.objects[1].shape).center = {0.2 + 1e-5, 1e-4, -1e-7};
    EXPECT_GT(make_grid(scene).time_step, 0.9 * time_step);
  }
}

TEST(GradedGrids, LeaveRoomForBoxesRoundTheObjects) {
  Scene scene = graded_scene({1.3, 1.3, 1.3});
  scene.objects = {{Sphere{{}, 0.5}, {"glass", 2.25}}};
  const Axis axis = make_grid(scene).axes[0];
  EXPECT_GE(axis.index_at(-0.5) - axis.region.begin, 8);
}

TEST(GradedGrids, AreSmoothAndAsSymmetricAsAnyScene) {
  std::mt19937 random(7);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int trial = 0; trial < 200; ++trial) {
    Scene scene = graded_scene({2, 1.7, 2.3}, trial % 2 == 0 ? Boundary::pml : Boundary::periodic);
    scene.region.center = {5, 0, 0};
    for (int i = 0; i <= trial % 5; ++i) {
      const Vec3 size = {between(0.01, 0.6), between(0.01, 0.6), between(0.01, 0.6)};
      const Vec3 at = {between(0, 1), between(-0.8, 0.8), between(-1, 1)};
      const Material& material = *std::array{&kSilicon, &kMetal, &kPec}[random() % 3];
      const bool round = random() % 3 == 0;
      for (const double side : {-1, 1}) {
        const Vec3 center = {5 + side * at[0], at[1], at[2]};
        // Each pair is listed together, so its two cover the same objects.
        scene.objects.push_back(
            {round ? Shape{Sphere{center, size[0]}} : Shape{Box{center, size}}, material});
      }
    }
    const Grid grid = make_grid(scene);
    for (const Axis& axis : grid.axes) ASSERT_LT(steepest_growth(axis), 2.2) << trial;
    const Axis& x = grid.axes[0];
    ASSERT_EQ(x.cells % 2, 0) << trial;
    for (int cell = 0; cell < x.cells; ++cell) {
      ASSERT_NEAR(x.width(cell), x.width(x.cells - 1 - cell), 1e-13) << trial;
    }
  }
}

TEST(RefinementBoxes, AddToAGivenSpacing) {
  Scene scene = empty_scene({3, 3, 3}, 0.1, Boundary::periodic, 1, 2);
  scene.refinements = {{{{1.4, 0.13, 0}, {0.4, 0.5, kInfinity}}, {0.02, 0.025, kInfinity}}};
  const auto [x, y, z] = make_grid(scene).axes;
  EXPECT_NEAR(y.index_at(0.38) - y.index_at(-0.12), 20, 1e-9);
  EXPECT_LE(x.widest_within(-1.5, -1.4), 0.02 + 1e-12);
  for (const Axis& axis : {x, y}) {
    EXPECT_LE(axis.widest(), 0.1);
    EXPECT_GT(axis.widest(), 0.09);
    EXPECT_LT(steepest_growth(axis), 1.25);
  }
  EXPECT_TRUE(z.is_uniform());
  EXPECT_EQ(z.cells, 30);
}

TEST(RefinementBoxes, LetADenseMaterialPassTheResolutionCheck) {
  Scene scene = empty_scene({3, 3, 3}, 0.1, Boundary::pml, 1, 2);
  scene.objects = {{Sphere{{}, 0.3}, kSilicon}};
  EXPECT_THROW(check_scene(scene, make_grid(scene)), SceneError);
  scene.refinements = {{{{}, {0.6, 0.6, 0.6}}, {0.02, 0.02, 0.02}}};
  EXPECT_NO_THROW(check_scene(scene, make_grid(scene)));
  scene.refinements[0].box.center[1] = 1.9;
  EXPECT_THROW(make_grid(scene), SceneError);
}

}  // namespace
}  // namespace maxton::fdtd::test
