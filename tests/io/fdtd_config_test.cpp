#include <cmath>
#include <numbers>

#include "solver/core/constants.hpp"
#include "tests/io/config_fixture.hpp"

namespace maxton::io {
namespace {

using namespace fdtd;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kScene = R"(solver = "fdtd"
length_unit = "um"
[grid]
size = [3, 2, 1]
spacing = 0.1
[spectrum]
wavelength = [1, 2]
[materials.glass]
index = 2
[[objects]]
name = "ball"
shape = "sphere"
radius = 0.3
material = "glass"
[[sources]]
type = "dipole"
position = [0.5, 0, 0]
[[monitors]]
name = "near"
type = "probe"
position = [0, 0, 0]
)";

/// What follows starts on line 22.
std::string scene_and(std::string_view more) { return std::string(kScene).append(more); }

std::string scene_with(std::string_view from, std::string_view to) {
  return std::string(kScene).replace(kScene.find(from), from.size(), to);
}

class FdtdConfig : public ConfigTest {
 protected:
  [[nodiscard]] Scene scene(const Overrides& overrides = {}) const {
    return std::get<Scene>(load(kScene, overrides).scene);
  }
};

TEST_F(FdtdConfig, GivesASceneInSiWithDefaults) {
  const Scene plain = scene();
  EXPECT_EQ(plain.precision, Precision::float32);
  EXPECT_THAT(plain.region.size, ElementsAre(3e-6, 2e-6, 1e-6));
  EXPECT_THAT(plain.boundary, testing::Each(testing::Each(Boundary::pml)));
  EXPECT_EQ(plain.pml_cells, 10);
  EXPECT_EQ(plain.band.low, kLightSpeed / 2e-6);
  EXPECT_EQ(plain.band.high, kLightSpeed / 1e-6);
  EXPECT_EQ(std::get<UntilDecayed>(plain.length).tolerance, 1e-4);
  EXPECT_EQ(plain.objects.at(0).material.permittivity[0], 4);
  EXPECT_EQ(std::get<Sphere>(plain.objects.at(0).shape).radius, 0.3e-6);
  EXPECT_EQ(std::get<fdtd::Dipole>(plain.sources.at(0)).axis, 2);
  EXPECT_EQ(std::get<Probe>(plain.monitors.at(0)).name, "near");
}

TEST_F(FdtdConfig, ReadsEverySpellingOfALengthAsTheSameDouble) {
  for (const std::string spelling :
       {"0.1", "0.1 um", "100nm", "0.1 \u00B5m", "0.1\u03BCm", "+1e-7 m", "1E-4\u00A0mm"}) {
    EXPECT_EQ(scene({"grid.spacing=" + spelling}).spacing, (Vec3{1e-7, 1e-7, 1e-7})) << spelling;
  }
}

TEST_F(FdtdConfig, ReadsShapesSourcesAndSnapshots) {
  const Scene full = scene({
      "objects.1={shape='box', size=[inf, 1, 0], material='pec'}",
      "objects.2={shape='cylinder', radius=1, length='2 mm', axis='x', material='vacuum'}",
      "sources.1={type='dipole', name='source_0', position=[0,0,0], component='Ey', phase=90}",
      "monitors.1={name='a', type='snapshot', every='2 fs', fields=['H'], stride=[1, 2, 3]}",
      "monitors.2={name='b', type='snapshot', every=5}",
  });
  EXPECT_THAT(std::get<Box>(full.objects.at(1).shape).size, ElementsAre(HUGE_VAL, 1e-6, 0));
  EXPECT_EQ(full.objects.at(1).material.conductivity, HUGE_VAL);
  EXPECT_EQ(std::get<Cylinder>(full.objects.at(2).shape).axis, 0);
  EXPECT_EQ(std::get<Cylinder>(full.objects.at(2).shape).length, 2e-3);
  EXPECT_NE(std::get<fdtd::Dipole>(full.sources.at(0)).name,
            std::get<fdtd::Dipole>(full.sources.at(1)).name);
  EXPECT_EQ(std::get<fdtd::Dipole>(full.sources.at(1)).axis, 1);
  EXPECT_DOUBLE_EQ(std::get<fdtd::Dipole>(full.sources.at(1)).phase, std::numbers::pi / 2);
  const auto& timed = std::get<Snapshot>(full.monitors.at(1));
  EXPECT_EQ(std::get<Seconds>(timed.every).value, 2e-15);
  EXPECT_TRUE(timed.magnetic && !timed.electric);
  EXPECT_THAT(timed.stride, ElementsAre(1, 2, 3));
  EXPECT_EQ(std::get<Steps>(std::get<Snapshot>(full.monitors.at(2)).every).count, 5);
}

TEST_F(FdtdConfig, LetsTheMostSpecificBoundaryWin) {
  using enum Boundary;
  EXPECT_THAT(scene({"boundary.y_max=pmc", "boundary.y=pec", "boundary.all=periodic"}).boundary,
              ElementsAre(ElementsAre(periodic, periodic), ElementsAre(pec, pmc),
                          ElementsAre(periodic, periodic)));
}

TEST_F(FdtdConfig, OverridesByNameIndexAndElement) {
  const Scene changed = scene({"objects.ball.radius=0.6", "sources.0.position.1=20 nm",
                               "grid.size=[1 mm,2,3]", "precision=double"});
  EXPECT_EQ(std::get<Sphere>(changed.objects.at(0).shape).radius, 0.6e-6);
  EXPECT_THAT(std::get<fdtd::Dipole>(changed.sources.at(0)).position,
              ElementsAre(0.5e-6, 20e-9, 0));
  EXPECT_THAT(changed.region.size, ElementsAre(1e-3, 2e-6, 3e-6));
  EXPECT_EQ(changed.precision, Precision::float64);
}

TEST_F(FdtdConfig, AnOverrideReplacesTheKeysThatItExcludes) {
  const Scene changed = scene({"time.duration=1 ps", "time.steps=1e3", "spectrum.frequency=2.4 GHz",
                               "materials.glass.permittivity=3"});
  EXPECT_EQ(std::get<Steps>(std::get<Interval>(changed.length)).count, 1000);
  EXPECT_EQ(changed.band.low, 2.4e9);
  EXPECT_EQ(changed.band.high, 2.4e9);
  EXPECT_EQ(changed.objects.at(0).material.permittivity[0], 3);
}

TEST_F(FdtdConfig, RefusesBadValuesAndSaysWhy) {
  const std::vector<Mistake> mistakes = {
      {"grid.spacing=-1", "--set grid.spacing=-1: grid.spacing: is -1, but must be"},
      {"grid.spacing=0", "a length above 0"},
      {"grid.spacing=nan", "is nan, but must be"},
      {"grid.spacing=true", "is true, but must be"},
      {"grid.size.0=inf", "grid.size.0: is inf, but must be a length"},
      {"grid.size.0=1e300", "is too large"},
      {"grid.size=[1, 2]", "a list of three values"},
      {"grid.spacing=2 GHz", "is a frequency, but a length is wanted"},
      {"grid.spacing=2 nmm", "unknown unit \"nmm\" for a length; did you mean"},
      {"grid.spacing='2'", "has no unit"},
      {"grid.spacing=1,5 nm", "decimal point"},
      {"grid.spaceing=1", "grid.spaceing: unknown key; did you mean spacing?"},
      {"grid.precision=double", "move it to the top of the file"},
      {"gravity.softening=1", "applies only with solver = \"nbody\""},
      {"length_unit=s", "is a time, but a length is wanted"},
      {"time.steps=10.5", "a whole number"},
      {"boundary.all=PEC", "did you mean \"pec\"?"},
      {"boundary.x_min=periodic", "boundary.x_min: leaves x periodic on one side only"},
      {"materials.pec.index=2", "materials.pec: is built in"},
      {"objects.0.material=glas", "did you mean \"glass\"?"},
      {"objects.0.size=[1,1,1]", R"(only with shape = "box" or "ellipsoid", not "sphere")"},
      {"objects.0.material=Gold", "did you mean \"Au\"?"},
      {"materials.glass.permittivity=-10", "a metal or an absorber takes drude"},
      {"objects.bal.radius=1", "objects has no entry bal; did you mean ball?"},
      {"objects.7.radius=1", "it has 1, counted from 0"},
      {"sources=[]", "[[sources]]"},
      {"sources.0={type='laser', beam=1}", "sources.0.type: unknown value \"laser\""},
      {"monitors.0.name=../up", "is not a valid name"},
      {"monitors.1={name='Near', type='snapshot', every=1}", "\"near\" is already taken"},
      {"monitors.1={name='a', type='snapshot', every=5.0}", "could be steps or seconds"},
      {"grid.spacing.0=1", "spacing is one value"},
      {"grid.spacing", "write KEY=VALUE"},
  };
  for (const auto& [assignment, message] : mistakes) {
    EXPECT_THAT(refusal(kScene, {assignment}), HasSubstr(message));
  }
}

TEST_F(FdtdConfig, PointsAtTheLine) {
  EXPECT_THAT(refusal(scene_with("radius", "raduis")),
              HasSubstr("scene.toml:13: objects.0.raduis: unknown key; did you mean radius?"));
  EXPECT_THAT(refusal(scene_with("radius = 0.3", "")),
              HasSubstr("scene.toml:10: objects.0.radius: is missing"));
  EXPECT_THAT(refusal(scene_with("wavelength = [1, 2]", "")),
              HasSubstr("or set frequency instead"));
  EXPECT_THAT(refusal(scene_with("[[sources]]", "[sources]")), HasSubstr("[[sources]]"));
  EXPECT_THAT(refusal(scene_with("0.1", "50 nm")), HasSubstr("scene.toml:5: not valid TOML"));
  EXPECT_THAT(refusal(scene_and("[time]\nduration = 1\nsteps = 5")),
              HasSubstr("scene.toml:23: time.duration: cannot be given with steps"));
  EXPECT_THAT(refusal(""), HasSubstr("scene.toml:1: solver: is missing"));
}

TEST_F(FdtdConfig, RefusesWhatIsNotAFile) {
  using testing::ThrowsMessage;
  EXPECT_THAT([&] { load_config(path_of("none.toml"), {}); },
              ThrowsMessage<InputError>(HasSubstr("none.toml: does not exist")));
  EXPECT_THAT([&] { load_config(path_of(""), {}); },
              ThrowsMessage<InputError>(HasSubstr("is a folder")));
}

TEST_F(FdtdConfig, LocatesASolversComplaintAtTheNearestKey) {
  const Config config = load(kScene, {"grid.spacing=1"});
  const auto located = [&](const char* key) -> std::string {
    return locate(config, {key, "bad"}).what();
  };
  EXPECT_THAT(located("sources.0.position"), HasSubstr("scene.toml:17: sources.0.position: bad"));
  EXPECT_THAT(located("objects.0.size"), HasSubstr("scene.toml:10: objects.0.size: bad"));
  EXPECT_THAT(located("time.steps"), HasSubstr("scene.toml:1: time.steps: bad"));
  EXPECT_EQ(located("grid.spacing"), "--set grid.spacing=1: grid.spacing: bad");
}

TEST_F(FdtdConfig, ResolvesToTheSameTextHoweverItIsWritten) {
  const std::string resolved = load(kScene).resolved;
  EXPECT_THAT(resolved, HasSubstr("pml_cells = 10\n"));
  EXPECT_EQ(load("\uFEFF# A note\r\n" + scene_with("size = [3, 2, 1]\nspacing = 0.1",
                                                   "spacing = 1e-1\r\nsize = [3.0, 2, 1]"))
                .resolved,
            resolved);
  EXPECT_EQ(load(kScene, {"boundary.all=pml"}).resolved, resolved);
  EXPECT_NE(load(kScene, {"boundary.all=pec"}).resolved, resolved);
}

}  // namespace
}  // namespace maxton::io
