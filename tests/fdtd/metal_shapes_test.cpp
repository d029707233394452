#include <gtest/gtest.h>

#include <set>

#include "solver/fdtd/media/cut_cells.hpp"
#include "tests/fdtd/sandbox.hpp"

namespace maxton::fdtd::test {
namespace {

Index3 step(Index3 cell, int axis, int by = 1) {
  cell[axis] += by;
  return cell;
}

/// Whether one can get from one place in the sandbox to another, by the steps that are allowed.
template <class Allowed>
bool joined(const Sandbox& box, const Index3& from, const Index3& to, const Allowed& is_allowed) {
  std::set<Index3> seen = {from};
  std::vector<Index3> front = {from};
  while (!front.empty() && !seen.contains(to)) {
    const Index3 here = front.back();
    front.pop_back();
    for (int axis = 0; axis < 3; ++axis) {
      for (const Index3& next : {step(here, axis, -1), step(here, axis)}) {
        if (!contains(box.cells(), next) || seen.contains(next) ||
            !is_allowed(std::min(here, next), axis))
          continue;
        seen.insert(next);
        front.push_back(next);
      }
    }
  }
  return seen.contains(to);
}

/// The field passes from one cell to the next unless all four edges between them are metal.
bool leaks(const Sandbox& box, const Index3& from, const Index3& to) {
  return joined(box, from, to, [&](const Index3& below, int axis) {
    const Index3 face = step(below, axis);
    const int one = (axis + 1) % 3;
    const int other = (axis + 2) % 3;
    return !box.is_metal(face, one) || !box.is_metal(step(face, other), one) ||
           !box.is_metal(face, other) || !box.is_metal(step(face, one), other);
  });
}

bool conducts(const Sandbox& box, const Index3& from, const Index3& to) {
  return joined(box, from, to,
                [&](const Index3& node, int axis) { return box.is_metal(node, axis); });
}

TEST(MetalShapes, SlantedSheetsAndPlatesAreWatertight) {
  for (const Vec3& angles : {degrees(45, 0, 0), degrees(0, 7, 0), degrees(33, 21, 50)}) {
    for (const double thickness : {0.0, 0.3}) {
      const auto plate = [&](const Vec3& size) { return rotated(Box{{}, size}, angles); };
      const Object sheet{plate({HUGE_VAL, HUGE_VAL, thickness}), kConductor};
      const auto leaks_with = [&](const std::vector<Object>& objects) {
        return leaks(Sandbox(objects, Boundary::pec, 12), {0, 0, -5}, {0, 0, 4});
      };
      EXPECT_FALSE(leaks_with({sheet}));
      EXPECT_TRUE(leaks_with({sheet, {plate({4, 4, thickness}), {}}}));
      const Vec3 below = vec::scaled(std::get<Rotated>(sheet.shape).basis[2], -1 - thickness / 2);
      EXPECT_FALSE(leaks_with({sheet, {moved(plate({HUGE_VAL, HUGE_VAL, 2}), below), kGlass}}));
    }
  }
}

TEST(MetalShapes, SlantedWiresConduct) {
  for (const double radius : {1e-4, 0.1, 0.5}) {
    for (const auto& [x, y, z] : {Vec3{4, 4, 0}, Vec3{5, 1, 3}}) {
      const double length = std::hypot(x, y, z);
      const Shape wire = rotated(Cylinder{{}, radius, 2 * length, 2},
                                 {0, std::acos(z / length), std::atan2(y, x)});
      const Sandbox box({{wire, kConductor}});
      const Index3 end = {static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)};
      EXPECT_TRUE(conducts(box, {-end[0], -end[1], -end[2]}, end)) << radius;
      EXPECT_FALSE(box.is_metal({0, 2, -2}, 0));
    }
  }
}

TEST(MetalShapes, ARectangularPrismIsItsBox) {
  const Polygon rectangle({{-3.3, -2.5}, {3.3, -2.5}, {3.3, 2.5}, {-3.3, 2.5}});
  for (const double thickness : {0.01, 3.4}) {
    for (const Material& metal : {kConductor, Material{"copper", 1, 6e7}}) {
      const Sandbox prism({{Prism{{0.4, 0, 0.1}, rectangle, thickness, 2}, metal}});
      const Sandbox box({{Box{{0.4, 0, 0.1}, {6.6, 5, thickness}}, metal}});
      for_each_index(grown(IndexBox{}, 5), [&](const Index3& cell) {
        for (int axis = 0; axis < 3; ++axis)
          ASSERT_EQ(prism.is_metal(cell, axis), box.is_metal(cell, axis));
      });
    }
  }
}

TEST(MetalShapes, ATraceThinnerThanACellConducts) {
  const Polygon bend({{-5, 0.3}, {4.4, 0.3}, {4.4, 6}, {4.2, 6}, {4.2, 0.4}, {-5, 0.4}});
  for (const double thickness : {0.0, 2.0}) {
    EXPECT_TRUE(
        conducts(Sandbox({{Prism{{}, bend, thickness, 2}, kConductor}}), {-5, 0, 0}, {4, 6, 0}));
  }
}

TEST(Conformal, ASpheresEdgesAndFacesAreOpenAsTheyShouldBe) {
  for (const double radius : {3.3, 10.0}) {
    const Sandbox box({{Sphere{{}, radius}, kConductor}});
    const auto open_along_x = [&](double x, double y, double z) {
      const double end = std::sqrt(std::max(radius * radius - y * y - z * z, 0.0));
      return 1 - std::clamp(end - x, 0.0, 1.0);
    };
    for_each_index({{{0, 11}, {0, 11}, {0, 11}}}, [&](const Index3& cell) {
      const auto [x, y, z] = Sandbox::corner_of(cell);
      const double edge = box.open_share(cell, {1, 0, 0});
      EXPECT_NEAR(edge, open_along_x(x, y, z), 1e-3);
      EXPECT_EQ(box.is_metal(cell, 0), open_along_x(x, y, z) == 0);
      double face = 0;
      for (int i = 0; i < 1000; ++i) face += open_along_x(x, y + (i + 0.5) / 1000, z) / 1000;
      EXPECT_NEAR(box.open_share(cell, {1, 1, 0}), face, 1e-3);
      EXPECT_NEAR(box.open_share({-cell[0] - 1, -cell[1], cell[2]}, {1, 0, 0}), edge, 1e-12);
    });
  }
}

TEST(Conformal, FlatFacesStayWhereTheyAreAndTheirSurfaceIsClosed) {
  const Sandbox box(
      {{Box{{0, 0, -2}, {8, 8.5, 4.6}}, kConductor}, {Cylinder{{}, 2, 20, 2}, kGlass}});
  EXPECT_NEAR(box.open_share({3, 0, 0}, {0, 0, 1}), 0.7, 1e-12);
  EXPECT_NEAR(box.open_share({3, 4, 0}, {0, 1, 1}), 1 - 0.3 * 0.25, 1e-12);
  EXPECT_EQ(box.open_share({4, 0, -2}, {0, 1, 1}), 0);
  EXPECT_EQ(box.open_share({1, 0, -2}, {0, 0, 1}), 1);
  EXPECT_EQ(box.open_share({2, 0, -2}, {0, 0, 1}), 0);
}

TEST(Conformal, AnEdgeThatASphereOnlyTouchesIsOpen) {
  EXPECT_EQ(Sandbox({{Sphere{{0.5, 0, 0}, 5}, kConductor}}).open_share({0, 0, 5}, {1, 0, 0}), 1);
}

TEST(Conformal, ShellsThinnerThanACellAreWatertight) {
  const auto leaks_from = [](const Shape& outer, const Shape& inner) {
    return leaks(Sandbox({{outer, kConductor}, {inner, {}}}, Boundary::pec, 16), {0, 0, 0},
                 {7, 7, 7});
  };
  EXPECT_FALSE(leaks_from(Sphere{{}, 5.6}, Sphere{{}, 5.5}));
  EXPECT_FALSE(leaks_from(Box{{}, {8.8, 9.4, 9.8}}, Box{{}, {8.2, 8.6, 9.2}}));
}

TEST(Conformal, AWireStaysJoinedToTheGroundThatItStandsOn) {
  const Sandbox box({{Box{{0, 0, -2.4}, {HUGE_VAL, HUGE_VAL, 6}}, kConductor},
                     {Cylinder{{0.2, 0, 3.6}, 0.1, 6, 2}, kConductor}});
  EXPECT_TRUE(conducts(box, {5, 5, 0}, {0, 0, 6}));
  EXPECT_NEAR(box.open_share({1, 0, 0}, {0, 0, 1}), 0.4, 1e-12);
}

TEST(Conformal, CurvedGoodConductorsKeepTheirSurfaceAndTheirConductivity) {
  const Material copper{"copper", 1, 6e7};
  const Object ball{Sphere{{}, 5.7}, copper};
  const Sandbox box({{Box{{-9, 0, 0}, {2, 2, 2}}, kConductor}, ball});
  EXPECT_NEAR(box.open_share({5, 0, 0}, {1, 0, 0}), 0.3, 1e-3);
  const Geometry& geometry = box.geometry();
  const auto metal = geometry.metal_on_edge(geometry.everything(), {16, 12, 12}, 0);
  EXPECT_EQ(geometry.materials().at(metal.value_or(0)), copper);
  const Sandbox block({{Box{{}, {11.4, 4, 4}}, copper}});
  EXPECT_TRUE(block.is_metal({5, 0, 0}, 0));
  Grid grid = box.grid();
  allow_for_cut_cells(Sandbox::scene_of({ball}), grid);
  EXPECT_LT(grid.time_step, box.grid().time_step);
}

TEST(Conformal, DiagonalAveragingKeepsTheStaircase) {
  Scene scene = Sandbox::scene_of({{Sphere{{}, 5.7}, kConductor}});
  scene.averaging = Averaging::diagonal;
  const Sandbox box(scene);
  EXPECT_EQ(box.open_share({5, 0, 0}, {1, 0, 0}), 0);
  EXPECT_EQ(box.open_share({5, 0, 0}, {1, 1, 0}), 1);
}

}  // namespace
}  // namespace maxton::fdtd::test
