#include <gmock/gmock.h>

#include <random>

#include "solver/core/errors.hpp"
#include "tests/fdtd/sandbox.hpp"

namespace maxton::fdtd::test {
namespace {

using std::numbers::pi;
using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Vec3 kOffCentre = {0.31, -0.17, 0.43};
/// Its area is 45, and its perimeter 36.
const Polygon kEll({{-4, -4}, {5, -4}, {5, -1}, {-1, -1}, {-1, 5}, {-4, 5}});

double volume_in(const Sandbox& box) {
  double sum = 0;
  for_each_index(box.cells(), [&](const Index3& cell) {
    double size = 1;
    for (int a = 0; a < 3; ++a) size *= box.grid().axes[a].width(cell[a] + box.cells()[a].end);
    sum += size * box.filled(Sandbox::corner_of(cell));
  });
  return sum;
}

double volume_of(const Shape& shape, Boundary sides = Boundary::pec) {
  return volume_in(Sandbox({{shape, kGlass}}, sides));
}

/// The share of a unit box in a sphere round the origin, from its exact chords along z.
double share_in_sphere(const Vec3& corner, double radius) {
  constexpr int kLines = 150;
  double sum = 0;
  for (int i = 0; i < kLines; ++i) {
    for (int j = 0; j < kLines; ++j) {
      const double x = corner[0] + (i + 0.5) / kLines;
      const double y = corner[1] + (j + 0.5) / kLines;
      const double top = std::sqrt(std::max(radius * radius - x * x - y * y, 0.0));
      sum += std::max(std::min(top, corner[2] + 1) - std::max(-top, corner[2]), 0.0);
    }
  }
  return sum / (kLines * kLines);
}

TEST(Shapes, FlatFacesGiveExactVolumesAtAnyAngle) {
  for (const Vec3& angles : {Vec3{}, degrees(0, 0, 45), degrees(0, 30, 0), degrees(20, 50, 110)}) {
    EXPECT_NEAR(volume_of(rotated(Box{kOffCentre, {9.3, 5.1, 0.2}}, angles)), 9.3 * 5.1 * 0.2,
                1e-8);
    EXPECT_NEAR(volume_of(rotated(Prism{kOffCentre, kEll, 6.2, 1}, angles)), 45 * 6.2, 1e-8);
    EXPECT_NEAR(volume_of(rotated(Prism{{11, -12, 9}, kEll, 6, 2}, angles), Boundary::periodic),
                45 * 6, 1e-8);
  }
}

TEST(Shapes, CurvedFacesKeepTheirVolumesAtAnyAngle) {
  for (const Vec3& angles : {Vec3{}, degrees(20, 50, 110)}) {
    const auto error = [&](const Upright& shape, double exact) {
      return std::abs(volume_of(rotated(shape, angles)) / exact - 1);
    };
    EXPECT_LT(error(Sphere{{}, 10}, 4 * pi * 1000 / 3), 1e-5);
    EXPECT_LT(error(Sphere{kOffCentre, 10}, 4 * pi * 1000 / 3), 1e-5);
    EXPECT_LT(error(Sphere{kOffCentre, 3}, 4 * pi * 27 / 3), 5e-4);
    EXPECT_LT(error(Cylinder{kOffCentre, 6, 11.3, 0}, pi * 36 * 11.3), 1e-4);
    EXPECT_LT(error(Cylinder{kOffCentre, 0.1, 11.3, 0}, pi * 0.01 * 11.3), 1e-2);
    EXPECT_LT(error(Cone{kOffCentre, {7, 0}, 12, 2}, pi * 49 * 4), 1e-4);
    EXPECT_LT(error(Cone{kOffCentre, {3, 7}, 9, 1}, pi * (9 + 21 + 49) * 3), 1e-4);
    EXPECT_LT(error(Ellipsoid{kOffCentre, {20, 12, 15}}, pi * 20 * 12 * 15 / 6), 1e-4);
  }
}

TEST(Shapes, APolygonOfManyVerticesApproachesItsCircle) {
  std::vector<Vec2> vertices;
  for (int i = 0; i < kMostVertices; ++i) {
    const std::complex point = std::polar(9.0, 2 * pi * i / kMostVertices);
    vertices.push_back({point.real(), point.imag()});
  }
  EXPECT_NEAR(volume_of(Prism{kOffCentre, Polygon(vertices), 0.5, 2}) / (pi * 81 * 0.5), 1, 1e-4);
}

TEST(Shapes, ASpheresSharesAndNormalsAreRightInEachCellAndMirrored) {
  const Sandbox box({{Sphere{{}, 10}, kGlass}});
  for (const double shift : {0.0, -0.5}) {
    for_each_index({{{0, 7}, {0, 7}, {6, 11}}}, [&](const Index3& cell) {
      const Vec3 corner = {cell[0] + shift, cell[1] + shift, 1.0 * cell[2]};
      const Blend blend = box.blend(corner);
      if (blend.shares.size() < 2) return;
      EXPECT_NEAR(box.filled(corner), share_in_sphere(corner, 10), 2.5e-4);
      const Vec3 mirrored = {-corner[2] - 1, corner[0], -corner[1] - 1};
      EXPECT_NEAR(box.filled(mirrored), box.filled(corner), 1e-12);
      EXPECT_NEAR(box.blend(mirrored).normal[0][1], -blend.normal[2][0], 1e-12);
      const double distance = std::hypot(corner[0] + 0.5, corner[1] + 0.5, corner[2] + 0.5);
      EXPECT_NEAR(blend.normal[0][2], (corner[0] + 0.5) * (corner[2] + 0.5) / distance / distance,
                  0.04);
    });
  }
}

TEST(Shapes, SmallRoundBodiesHaveExactVolumesAndAreas) {
  for (const double radius : {0.3, 1.0, 2.0, 3.7}) {
    for (const Vec3& center : {Vec3{}, kOffCentre}) {
      EXPECT_NEAR(volume_of(Sphere{center, radius}), 4 * pi * std::pow(radius, 3) / 3, 1e-7);
      EXPECT_NEAR(volume_of(Cylinder{center, radius, 3.3, 1}), pi * radius * radius * 3.3, 1e-7);
    }
  }
  // A pillar's side and top, and the ground round it or under it.
  const Object ground{Box{{0, 0, -1.8}, {HUGE_VAL, HUGE_VAL, 4}}, kGlass};
  const double top = pi * 0.09;
  const double side = pi * 0.6 * 0.5;
  for (const auto& [material, level] : {std::pair(kGlass, 1.0), {Material{"other", 9}, 1 + top}}) {
    const Object pillar{Cylinder{{0.4, 0.5, 0.45}, 0.3, 0.5, 2}, material};
    EXPECT_NEAR(Sandbox({ground, pillar}).blend({}).normal[2][2], level / (level + side), 1e-12);
  }
}

TEST(Shapes, ClosedFormsAgreeWithCuttingAndAreMirrored) {
  const double wide = 4 + 1e-9;
  for (const auto& [round, nearly] :
       {std::pair<Shape, Shape>{Sphere{{}, 2}, Ellipsoid{{}, {4, 4, wide}}},
        {Cylinder{{}, 2, HUGE_VAL, 0}, Ellipsoid{{}, {HUGE_VAL, 4, wide}}}}) {
    const Sandbox closed({{round, kGlass}});
    const Sandbox cut({{nearly, kGlass}});
    for_each_index(grown(IndexBox{}, 3), [&](const Index3& cell) {
      const Vec3 corner = vec::sum(Sandbox::corner_of(cell), kOffCentre);
      const double share = closed.filled(corner);
      EXPECT_NEAR(share, cut.filled(corner), 5e-3);
      EXPECT_NEAR(share, closed.filled({-corner[0] - 1, corner[2], -corner[1] - 1}), 1e-12);
      for (int i = 0; i < 9 && share > 0.1 && share < 0.9; ++i) {
        EXPECT_NEAR(closed.blend(corner).normal[i / 3][i % 3],
                    cut.blend(corner).normal[i / 3][i % 3], 0.05);
      }
    });
  }
}

TEST(Shapes, NormalsAreWeightedByAreaAndLeaveOutWhatIsBuried) {
  // Faces of area 0.25 across x, and 0.5 across y.
  const Object block{Box{{-2, -2, 0}, {5, 4.5, 8}}, kGlass};
  const Object buried{Sphere{{-1, -1, 0.5}, 1.5}, kGlass};
  const Object hidden{Box{{-2, 0, 0}, {4.3, 0.2, 0.4}}, {"other", 9}};
  const Blend blend =
      Sandbox({hidden, block, {Box{{-1, 0, 0.5}, {2.2, 0.1, 0.3}}, kGlass}}).blend({});
  ASSERT_EQ(blend.shares.size(), 2);
  EXPECT_NEAR(blend.shares[1].fraction, 0.125, 1e-12);
  EXPECT_THAT(blend.normal[0], ElementsAre(DoubleNear(1.0 / 3, 1e-12), 0, 0));
  EXPECT_NEAR(blend.normal[1][1], 2.0 / 3, 1e-12);
  EXPECT_EQ(Sandbox({block, buried}).blend({-1, -1, 1.5}).shares.size(), 1);
}

TEST(Shapes, SlantedSurfacesRunStraightThroughTheAbsorber) {
  const Sandbox box({{rotated(Box{{}, {HUGE_VAL, HUGE_VAL, 6}}, degrees(0, 20, 0)), kGlass}},
                    Boundary::pml);
  const double height = 3 / std::cos(pi / 9) - 12 * std::tan(pi / 9);
  EXPECT_NEAR(box.filled({15, 0, -2}), height + 2, 1e-3);
  EXPECT_THAT(box.blend({15, 0, -2}).normal[2], ElementsAre(0, 0, 1));
  EXPECT_NEAR(box.blend({0, 0, 3}).normal[2][0], std::sin(pi / 9) * std::cos(pi / 9), 1e-12);
}

TEST(Shapes, VolumesHoldOnAGradedGrid) {
  const Scene scene = Sandbox::scene_of(
      {{Sphere{kOffCentre, 8}, kGlass}, {Box{{9, 10, 9}, {2.2, 1.3, 3}}, kGlass}});
  Grid grid = make_grid(scene);
  std::vector<double> nodes;
  for (int i = -12; i <= 12; ++i) nodes.push_back(i * (0.5 + std::abs(i) / 24.0));
  for (Axis& axis : grid.axes) {
    axis.nodes = std::make_shared<const std::vector<double>>(nodes);
    axis.finest = nodes[13];
  }
  EXPECT_NEAR(volume_in(Sandbox(scene, grid)) / (4 * pi * 512 / 3 + 2.2 * 1.3 * 3), 1, 1e-4);
}

TEST(Shapes, QuarterTurnsGiveTheUprightShape) {
  EXPECT_THAT(std::get<Box>(rotated(Box{{}, {1, 2, 3}}, degrees(90, 0, 270))).size,
              ElementsAre(3, 1, 2));
  EXPECT_THAT(std::get<Box>(rotated(Box{{}, {HUGE_VAL, HUGE_VAL, 3}}, degrees(0, 0, 17))).size,
              ElementsAre(HUGE_VAL, HUGE_VAL, 3));
  EXPECT_EQ(std::get<Cylinder>(rotated(Cylinder{{}, 1, 2, 2}, degrees(0, 90, 0))).axis, 0);
  // The right-hand rule about x takes z to -y.
  const Cone cone = std::get<Cone>(rotated(Cone{{}, {2, 0}, 3, 2}, degrees(90, 0, 0)));
  EXPECT_EQ(cone.axis, 1);
  EXPECT_THAT(cone.radii, ElementsAre(0, 2));
  EXPECT_THAT(std::get<Prism>(rotated(Prism{{}, kEll, 1, 2}, degrees(0, 0, 90))).outline.vertices(),
              testing::Contains(Vec2{1, 5}));
}

TEST(Shapes, RenamingTheAxesChangesNothing) {
  for (const Upright& shape :
       {Upright{Prism{kOffCentre, kEll, 5, 0}}, Upright{Cone{kOffCentre, {5, 2}, 7, 1}},
        Upright{Ellipsoid{kOffCentre, {6, 9, 12}}}}) {
    Object object{rotated(shape, degrees(10, 20, 30)), kGlass};
    const Sandbox before({object});
    turn(object, Turn{1});
    const Sandbox after({object});
    for_each_index(grown(IndexBox{}, 5), [&](const Index3& cell) {
      const auto [x, y, z] = Sandbox::corner_of(cell);
      ASSERT_NEAR(after.filled({y, z, x}), before.filled({x, y, z}), 1e-10);
    });
  }
}

TEST(Shapes, BoundsAndFeaturesFollowTheSurface) {
  const Shape diamond = rotated(Box{{1, 0, 0}, {2, 2, HUGE_VAL}}, degrees(0, 0, 45));
  EXPECT_THAT(bounds_of(diamond).high,
              ElementsAre(DoubleNear(1 + std::numbers::sqrt2, 1e-12),
                          DoubleNear(std::numbers::sqrt2, 1e-12), HUGE_VAL));
  const auto [x, y, z] = features_of(Prism{{10, 0, 0}, kEll, 2, 2});
  EXPECT_THAT(x.faces, ElementsAre(6, 9, 15));
  EXPECT_FALSE(x.curved);
  EXPECT_DOUBLE_EQ(y.smallest, 3);
  EXPECT_THAT(z.faces, ElementsAre(-1, 1));
  const auto rod = features_of(Cylinder{{}, 2, HUGE_VAL, 0});
  EXPECT_FALSE(rod[0].curved);
  EXPECT_THAT(*rod[1].curved, ElementsAre(-2, 2));
  EXPECT_EQ(rod[1].smallest, 2);
}

TEST(Shapes, OutlinesMustBeSimple) {
  const auto refusal = [](const std::vector<Vec2>& vertices) -> std::string {
    try {
      return std::to_string(Polygon(vertices).vertices().size());
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
  };
  EXPECT_EQ(refusal({{0, 0}, {0, 1}, {0, 1}, {0, 2}, {1, 0}, {0, 0}}), "4");
  EXPECT_THAT(refusal({{0, 0}, {1, 1}, {1, 0}, {0, 1}}), HasSubstr("vertices 0 and 2"));
  EXPECT_THAT(refusal({{0, 0}, {2, 0}, {2, 1}, {1, 0}, {0, 1}}), HasSubstr("touches itself"));
  EXPECT_THAT(refusal({{0, 0}, {1, 1}, {2, 2}}), HasSubstr("touches itself"));
  EXPECT_THAT(refusal({{0, 0}, {1, 1}, {0, 0}}), HasSubstr("three different"));
}

TEST(Shapes, AnArrayNeedsOnlyOneCopyInTheRegion) {
  const auto refusal = [](double first) -> std::string {
    std::vector<Object> objects;
    objects.reserve(4);
    for (int i = 0; i < 3; ++i) objects.push_back({Sphere{{first + 20 * i, 0, 0}, 2}, kGlass, 0});
    objects.push_back({Box{{}, {2, 2, 0}}, kGlass, 1});
    try {
      const Sandbox box(objects);
    } catch (const SceneError& error) {
      return error.key();
    }
    return "";
  };
  EXPECT_EQ(refusal(-20), "objects.1");
  EXPECT_EQ(refusal(20), "objects.0");
}

TEST(Shapes, NarrowedStacksAnswerAsTheWholeOneDoes) {
  std::mt19937 random(1);
  const auto real = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (const Boundary sides : {Boundary::periodic, Boundary::pml}) {
    std::vector<Object> objects;
    for (int i = 0; i < 30; ++i) {
      const Vec3 center = {real(-6, 6), real(-6, 6), real(-6, 6)};
      const Upright shape =
          i % 2 == 0 ? Upright{Sphere{center, real(1, 3)}} : Box{center, {real(0.2, 6), 3, 5}};
      objects.push_back({rotated(shape, {0, 0, i % 4 == 1 ? real(0, 3) : 0}),
                         i % 3 == 0 ? kConductor : Material{"each", 2.0 + i}});
    }
    const Sandbox box(objects, sides, 12);
    const Geometry& geometry = box.geometry();
    for (int i = 0; i < 3000; ++i) {
      Index3 cell;
      for (int a = 0; a < 3; ++a)
        cell[a] = box.grid().axes[a].region.begin + static_cast<int>(real(0, 16)) - 2;
      const Geometry::Stack near = geometry.narrowed(geometry.everything(), box_at(cell));
      const auto [x, y, z] = Sandbox::corner_of(cell);
      const auto answers = [&](const Geometry::Stack& stack) {
        const Blend blend = geometry.blend(stack, {x, y - 0.5, z - 0.5}, {x + 1, y + 0.5, z + 0.5});
        return std::tuple(blend.shares.size(), blend.normal,
                          geometry.metal_on_edge(stack, cell, i % 3),
                          geometry.open_share(stack, {x + 1, y, z}, {x + 1, y + 1, z}));
      };
      ASSERT_EQ(answers(near), answers(geometry.everything())) << i;
    }
  }
}

}  // namespace
}  // namespace maxton::fdtd::test
