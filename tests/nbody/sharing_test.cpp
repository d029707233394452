#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "solver/nbody/cpu/forces.hpp"
#include "solver/nbody/groups.hpp"
#include "solver/nbody/layout.hpp"
#include "solver/nbody/plan.hpp"
#include "tests/nbody/scenes.hpp"

namespace maxton::nbody::test {
namespace {

constexpr int kTileSize = 64;

/// The pairs of tiles that a rank meets, the lower first.
std::vector<std::pair<int, int>> meetings_of(int tiles, Share share) {
  const Tiling tiling(tiles * kTileSize, kTileSize, share);
  std::vector<std::pair<int, int>> meetings;
  for (int round = tiling.first_round; round < tiling.end_round; ++round) {
    for (int home = 0; home < tiles; ++home) {
      if (!tiling.is_own(home, round)) continue;
      meetings.emplace_back(std::minmax(home, tiling.visitor(home, round)));
    }
  }
  return meetings;
}

TEST(Sharing, GivesEachPairOfTilesToOneRankAndAllRanksAsManyPairs) {
  for (const int tiles : {1, 2, 3, 8, 9, 50, 101}) {
    for (const int ranks : {1, 2, 3, 4, 7, 64, 200}) {
      SCOPED_TRACE(testing::Message() << tiles << " tiles on " << ranks << " ranks");
      std::map<std::pair<int, int>, int> times_met;
      for (int rank = 0; rank < ranks; ++rank) {
        double work = 0;
        for (const auto& meeting : meetings_of(tiles, {rank, ranks})) {
          ++times_met[meeting];
          work += meeting.first == meeting.second ? 0.5 : 1;
        }
        EXPECT_NEAR(work, 0.5 * tiles * tiles / ranks, 1);
      }
      EXPECT_EQ(times_met.size(), tiles * (tiles + 1) / 2);
      EXPECT_THAT(times_met, testing::Each(testing::Pair(testing::_, 1)));
    }
  }
}

/// Each body's pull, summed over the ranks' shares.
std::vector<Vec3> pulls_on(int ranks, const std::vector<Body>& bodies) {
  const Layout layout = lay_out(bodies, {.softening = 0.1});
  std::vector<Point<double>> points(bodies.size());
  std::ranges::transform(bodies, points.begin(),
                         [&](const Body& body) { return layout.units.point(body); });
  std::vector<Pull<double>> pulls(bodies.size());
  std::vector<Vec3> sums(bodies.size());
  for (int rank = 0; rank < ranks; ++rank) {
    cpu::Forces(static_cast<int>(bodies.size()), Precision::float64, {rank, ranks})
        .evaluate(points, layout.options, pulls);
    for (std::size_t i = 0; i < sums.size(); ++i) {
      sums[i] = plus(sums[i], layout.units.acceleration(pulls[i]));
    }
  }
  return sums;
}

TEST(Sharing, LeavesPartsThatAddUpToTheWholeForce) {
  for (const int count : {1, 7, 100, 1001, 2500}) {
    const std::vector<Body> bodies = assemble_bodies(scene_of(random_bodies(count, 1), 1, 1));
    for (const int ranks : {2, 3, 200}) {
      EXPECT_LT(largest_distance(pulls_on(ranks, bodies), pulls_on(1, bodies)), 1e-14)
          << count << " bodies on " << ranks << " ranks";
    }
  }
}

TEST(Sharing, ShortensTheForecastOnlyOfSystemsLargeEnough) {
  const auto speed_up = [](std::int64_t count) {
    const auto plan = make_plan(scene_of(Group{PlummerModel{.count = count}}, 1, 0.1));
    return plan->demand(Device::cpu, 1).seconds / plan->demand(Device::cpu, 4).seconds;
  };
  EXPECT_EQ(speed_up(100), 1);
  EXPECT_NEAR(speed_up(10'000'000), 4, 0.2);
}

}  // namespace
}  // namespace maxton::nbody::test
