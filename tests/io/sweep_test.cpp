#include "io/config/sweep.hpp"

#include "tests/io/config_fixture.hpp"

namespace maxton::io {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SweepConfig : public ConfigTest {
 protected:
  /// Its lines start on line 5.
  [[nodiscard]] Sweep sweep(const std::string& lines, const Overrides& overrides = {}) const {
    write("scene.toml", R"(solver = "nbody"
units = "solar"
bodies = [{model = "plummer", count = 9}]
[sweep]
)" + lines + "\n[time]\nduration = 1");
    return {path_of("scene.toml"), overrides};
  }

  [[nodiscard]] std::string sweep_refusal(const std::string& lines,
                                          const Overrides& overrides = {}) const {
    try {
      return "accepted:\n" + sweep(lines, overrides).load(0).resolved;
    } catch (const InputError& error) {
      return error.what();
    }
  }
};

TEST_F(SweepConfig, CombinesKeysInTheOrderWrittenWithTheLastFastest) {
  const Sweep grid =
      sweep("time.step = [1, 2]\n'bodies.0.seed' = [7]\ntime.duration = [3, '4 yr']");
  EXPECT_THAT(grid.keys(), ElementsAre("time.step", "bodies.0.seed", "time.duration"));
  ASSERT_EQ(grid.size(), 4);
  EXPECT_EQ(grid.describe(1), "time.step = 1, bodies.0.seed = 7, time.duration = \"4 yr\"");
  const auto scene = std::get<nbody::Scene>(grid.load(2).scene);
  EXPECT_EQ(scene.step, 2);
  EXPECT_EQ(scene.duration, 3);
}

TEST_F(SweepConfig, APointIsTheSameRunAsItsValuesSetByHand) {
  const std::string lines = "bodies.0.position = [[1, 2, 3], [4, 5, 6]]";
  EXPECT_EQ(sweep(lines).load(1).resolved,
            sweep(lines, {"sweep={}", "bodies.0.position=[4, 5, 6]"}).load(0).resolved);
}

TEST_F(SweepConfig, SetChangesAKeysValuesOrAddsAKey) {
  const Sweep changed = sweep("'time.step' = [1, 2]\nbodies.0.seed = [7]",
                              {"sweep.time.step=[1 day]", "sweep.bodies.0.mass=[5, 6]"});
  ASSERT_EQ(changed.size(), 2);
  EXPECT_EQ(changed.describe(1), "time.step = \"1 day\", bodies.0.seed = 7, bodies.0.mass = 6");
}

TEST_F(SweepConfig, RefusesBadSweepsAndSaysWhere) {
  const std::vector<Mistake> mistakes = {
      {"time.step = 1", ":5: sweep.time.step: is 1, but must be a list"},
      {"time.step = []", ":5: sweep.time.step: is [], but must be a list"},
      {"time.stp = [1]", ":5: time.stp: unknown key; did you mean step?"},
      {"time.step = [\n-1]", ":6: time.step: is -1"},
      {"bodies.3.seed = [1]", ":5: sweep.bodies.3.seed: bodies has no entry 3"},
      {"'time.step' = [1]\ntime.step = [2]", ":5: sweep.time.step: is replaced"},
  };
  for (const auto& [lines, message] : mistakes)
    EXPECT_THAT(sweep_refusal(lines), HasSubstr(message));
  EXPECT_THAT(sweep_refusal("time.step = [1]", {"time.step=2"}), HasSubstr("replaced by a --set"));
}

TEST_F(SweepConfig, RefusesMorePointsThanCouldBeCounted) {
  std::string lines;
  for (int key = 0; key < 70; ++key) lines += std::to_string(key) + " = [1, 2]\n";
  EXPECT_THAT(sweep_refusal(lines), HasSubstr("limit of 10000 points"));
}

}  // namespace
}  // namespace maxton::io
