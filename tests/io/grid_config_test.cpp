#include <numbers>

#include "tests/io/config_fixture.hpp"

namespace maxton::io {
namespace {

using namespace fdtd;
using testing::AllOf;
using testing::DoubleEq;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kScene = R"(solver = "fdtd"
length_unit = "um"
[grid]
size = [4, 2, 1]
symmetry = ["z", "y"]
[[grid.refine]]
size = [1, 0, inf]
spacing = ["10 nm", 0.02, inf]
[boundary]
x = "periodic"
y = "periodic"
bloch = [0.25, -2, 0]
[spectrum]
wavelength = [1, 2]
[[sources]]
type = "dipole"
position = [0.5, 0, 0]
[[monitors]]
name = "near"
type = "probe"
position = [0, 0, 0]
)";

using GridConfig = ConfigTest;

TEST_F(GridConfig, GivesTheGridsKeysInSi) {
  const Scene scene = std::get<Scene>(load(kScene, {"grid.resolution=30"}).scene);
  EXPECT_EQ(scene.resolution, 30);
  EXPECT_EQ(scene.averaging, Averaging::full);
  EXPECT_THAT(scene.mirrored, ElementsAre(false, true, true));
  EXPECT_THAT(scene.bloch, ElementsAre(DoubleEq(std::numbers::pi / 2 / 4e-6), 0, 0));
  EXPECT_THAT(scene.refinements.at(0).spacing,
              ElementsAre(DoubleEq(1e-8), DoubleEq(2e-8), std::numeric_limits<double>::infinity()));
}

TEST_F(GridConfig, TakesAnEmptyListForNoMirrors) {
  EXPECT_THAT(std::get<Scene>(load(kScene, {"grid.symmetry=[]"}).scene).mirrored,
              ElementsAre(false, false, false));
}

TEST_F(GridConfig, RefusesKeysThatDoNotFitTogether) {
  EXPECT_THAT(refusal(kScene, {"boundary.bloch=[0, 0, 0.1]"}), HasSubstr("not periodic"));
  std::string both(kScene);
  both.insert(both.find("symmetry"), "spacing = 0.1\nresolution = 30\n");
  EXPECT_THAT(refusal(both), AllOf(HasSubstr("scene.toml:"), HasSubstr("resolution")));
}

}  // namespace
}  // namespace maxton::io
