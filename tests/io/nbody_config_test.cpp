#include <numbers>

#include "tests/io/config_fixture.hpp"

namespace maxton::io {
namespace {

using namespace nbody;
using testing::HasSubstr;

constexpr std::string_view kCluster = R"(solver = "nbody"
units = "nbody"
[[bodies]]
model = "plummer"
count = 100
[time]
duration = 2
)";

class NbodyConfig : public ConfigTest {
 protected:
  [[nodiscard]] Scene scene(const Overrides& overrides = {}) const {
    return std::get<Scene>(load(kCluster, overrides).scene);
  }
};

TEST_F(NbodyConfig, FillsInAStandardPlummerModel) {
  const Scene plain = scene();
  const auto& model = std::get<PlummerModel>(plain.groups.at(0).source);
  EXPECT_EQ(model.count, 100);
  EXPECT_EQ(model.mass, 1);
  EXPECT_EQ(model.radius, 3 * std::numbers::pi / 16);
  EXPECT_EQ(plain.precision, Precision::float64);
  EXPECT_EQ(plain.duration, 2);
  EXPECT_FALSE(plain.step || plain.output_every);
}

TEST_F(NbodyConfig, KnowsGInEachSystem) {
  const auto gravity = [&](const std::string& name) {
    return scene({"units=" + name}).units.gravitational_constant;
  };
  EXPECT_EQ(gravity("nbody"), 1);
  EXPECT_EQ(gravity("si"), 6.67430e-11);
  // Gauss's constant is in au and days.
  constexpr double kRadiansAYear = 0.01720209895 * 365.25;
  EXPECT_NEAR(gravity("solar"), kRadiansAYear * kRadiansAYear, 1e-7);
  EXPECT_NEAR(gravity("galactic"), 4.498502e-3, 1e-9);
}

TEST_F(NbodyConfig, ConvertsQuantitiesToItsSystem) {
  const Scene galactic = scene({"units=galactic", "time.duration=0.3 Gyr", "time.step=10 Myr",
                                "gravity.softening=1 au", "bodies.0.velocity=[30 km/s, 2, 0]"});
  EXPECT_EQ(galactic.duration, 300);
  EXPECT_EQ(galactic.step, 10);
  EXPECT_NEAR(galactic.softening, 1 / 206264.806, 1e-14);
  EXPECT_NEAR(galactic.groups.at(0).velocity_offset[0], 30 * 1.022712, 1e-4);
  EXPECT_EQ(galactic.groups.at(0).velocity_offset[1], 2);
}

TEST_F(NbodyConfig, AppliesAFilesVelocityUnit) {
  write("one.csv", "mass,x,y,z,vx,vy,vz\n1,0,0,0,2,0,0\n");
  const Scene si = scene({"units=si", "bodies.0={file='one.csv', velocity_unit='km/s'}"});
  EXPECT_EQ(std::get<Bodies>(si.groups.at(0).source).velocity.at(0)[0], 2000);
}

TEST_F(NbodyConfig, ResolvedTextFollowsAFilesContentsAndNotTheFolder) {
  const Overrides from_file = {"bodies.0={file='one.csv'}"};
  write("one.csv", "mass,x,y,z,vx,vy,vz\n1,0,0,0,0,0,0\n");
  const std::string before = load(kCluster, from_file).resolved;
  EXPECT_EQ(load_config(relative(path_of("scene.toml")), from_file).resolved, before);
  write("one.csv", "mass,x,y,z,vx,vy,vz\n2,0,0,0,0,0,0\n");
  EXPECT_NE(load(kCluster, from_file).resolved, before);
}

TEST_F(NbodyConfig, PortableCopyKeepsApartFilesThatShareAName) {
  create_directory(path_of("other"));
  write("one.csv", "mass,x,y,z,vx,vy,vz\n1,0,0,0,0,0,0\n");
  write("other/one.csv", "mass,x,y,z,vx,vy,vz\n2,1,0,0,0,0,0\n");
  const Config original =
      load(kCluster, {"bodies=[{file='one.csv'}, {file='other/one.csv'}]", "checkpoint.every=2h"});
  EXPECT_EQ(original.inputs.size(), 3);
  const Config copy = load_copy(original.portable);
  EXPECT_EQ(copy.resolved, original.resolved);
  EXPECT_EQ(copy.checkpoint_seconds, 7200);
  EXPECT_EQ(std::get<Bodies>(std::get<Scene>(copy.scene).groups.at(1).source).mass.at(0), 2);
}

TEST_F(NbodyConfig, FingerprintFollowsValuesAndNotTheirSpelling) {
  const auto fingerprint = [&](const std::string& assignment) {
    return std::string(fingerprint_of(load(kCluster, {"units=galactic", assignment}).resolved));
  };
  EXPECT_EQ(fingerprint("time.duration=300"), fingerprint("time.duration=0.3 Gyr"));
  EXPECT_NE(fingerprint("time.duration=300"), fingerprint("time.duration=300.0000000000001"));
  EXPECT_NE(fingerprint("bodies.0.seed=9007199254740992"),
            fingerprint("bodies.0.seed=9007199254740993"));
}

TEST_F(NbodyConfig, CheckpointsAreInWallTimeAndLeaveTheRunTheSame) {
  EXPECT_EQ(load(kCluster).checkpoint_seconds, 900);
  EXPECT_EQ(load(kCluster, {"checkpoint.every=0.25 s"}).checkpoint_seconds, 0.25);
  const Config bare = load(kCluster, {"units=galactic", "checkpoint.every=30"});
  EXPECT_EQ(bare.checkpoint_seconds, 30);
  EXPECT_EQ(fingerprint_of(bare.resolved),
            fingerprint_of(load(kCluster, {"units=galactic"}).resolved));
}

TEST_F(NbodyConfig, RefusesBadValuesAndSaysWhy) {
  const std::vector<Mistake> mistakes = {
      {"time.duration=10 Myr", "have no physical size"},
      {"time.integrator=leapfrg", "did you mean \"leapfrog\"?"},
      {"time.steps=5", "did you mean step?"},
      {"bodies.0.count=0", "a whole number from 1"},
      {"bodies.0.seed=-1", "a whole number of at least 0"},
      {"bodies.0.velocity_unit=km/s", "applies only with file"},
      {"bodies.0={file='none.csv'}", "none.csv does not exist"},
      {"bodies.0={file='a.csv', model='plummer'}", "cannot be given with"},
      {"bodies.0={}", "or set model instead"},
      {"checkpoint.every=0", "a wall time above 0"},
      {"checkpoint.every='5'", "a wall time above 0"},
      {"checkpoint.every=3 nm", "a wall time above 0"},
      {"gravity.softening=-0.1", "a length of at least 0"},
  };
  for (const auto& [assignment, message] : mistakes) {
    EXPECT_THAT(refusal(kCluster, {assignment}), HasSubstr(message));
  }
}

}  // namespace
}  // namespace maxton::io
