#include <gmock/gmock.h>

#include "solver/nbody/run.hpp"
#include "tests/nbody/scenes.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/memory_archive.hpp"

namespace maxton::nbody::test {
namespace {

using maxton::test::MemoryArchive;
using maxton::test::run_to_end;

Scene cluster(int count, Precision precision, int steps) {
  constexpr double kStep = 1e-4;
  Scene scene =
      scene_of(Group{PlummerModel{.count = count}, {500, 0, 0}}, (steps - 0.3) * kStep, kStep);
  scene.softening = 0.05;
  scene.precision = precision;
  return scene;
}

/// The scene as it might be drawn elsewhere: as many bodies, but none of them the same.
Scene redrawn(Scene scene) {
  for (Group& group : scene.groups) {
    group.position_offset = {0, -900, 0};
    if (auto* model = std::get_if<PlummerModel>(&group.source)) {
      *model = {model->count, 3 * model->mass, 5 * model->radius, model->seed + 1};
    }
  }
  return scene;
}

/// Saves and resumes before the first step, after every stretch, and after the end. The resumed
/// runs take the devices in turn.
Outcome run_in_relay(const Scene& scene, const std::vector<Device>& devices, std::int64_t stretch) {
  auto simulation = start_run(scene, devices.front(), Ranks{}, stretch);
  std::size_t leg = 0;
  const auto hand_over = [&] {
    MemoryArchive archive;
    simulation->transfer(archive);
    archive.start_loading();
    simulation = start_run(redrawn(scene), devices[++leg % devices.size()], Ranks{}, stretch);
    simulation->transfer(archive);
  };
  std::vector<BodyFrame> frames;
  for (bool has_ended = false; !has_ended;) {
    hand_over();
    has_ended = simulation->advance(keep_in(frames)).has_value();
  }
  hand_over();
  return {run_to_end(*simulation, keep_in(frames)), std::move(frames)};
}

void expect_same_bits(const Outcome& actual, const Outcome& expected) {
  EXPECT_EQ(actual.ending.reason, expected.ending.reason);
  EXPECT_EQ(actual.ending.failure, expected.ending.failure);
  EXPECT_EQ(actual.steps, expected.steps);
  ASSERT_EQ(actual.frames.size(), expected.frames.size());
  const auto contents = [](const BodyFrame& frame) {
    return std::tie(frame.time, frame.mass, frame.position, frame.velocity);
  };
  for (std::size_t i = 0; i < expected.frames.size(); ++i) {
    EXPECT_TRUE(contents(actual.frames[i]) == contents(expected.frames[i])) << "frame " << i;
  }
  for (const Table& table : expected.tables) {
    for (const Column& column : table.columns) {
      EXPECT_EQ(actual.column(table.group, column.name), column.values) << column.name;
    }
  }
}

class Restart : public maxton::test::OnEachDevice {
 protected:
  static void expect_twin(const Scene& scene, std::int64_t stretch) {
    expect_same_bits(run_in_relay(scene, {device()}, stretch), run(scene, device()));
  }
};
MAXTON_ON_EACH_DEVICE(Restart);

TEST_P(Restart, GivesTheSameBitsFromAnyStep) {
  for (const Precision precision : kPrecisions) {
    for (const int count : {3, 1100}) {
      Scene scene = cluster(count, precision, 23);
      // Frames on steps, on and between steps, and several within a step.
      for (const double every : {3e-4, 2.5e-4, 0.4e-4}) {
        scene.output_every = every;
        expect_twin(scene, 1);
      }
    }
  }
}

TEST_P(Restart, GivesTheSameBitsOnAndAfterAFreshSorting) {
  const Scene scene = cluster(200, Precision::float32, 4400);
  expect_twin(scene, 1024);
  expect_twin(scene, 1400);
}

TEST_P(Restart, KeepsTheEnergyGuardAndItsVerdict) {
  Bodies falling = circular_binary();
  falling.velocity = {{}, {}};
  Scene scene = scene_of(falling, 3, 1e-2);
  scene.output_every = 0.7e-2;
  ASSERT_EQ(run(scene, device()).ending.reason, "energy_error");
  expect_twin(scene, 25);
}

TEST(SavedOrder, IsRefusedUnlessItNamesEveryBody) {
  const auto simulation = start_run(cluster(3, Precision::float32, 1), Device::cpu, Ranks{}, 1);
  for (double id : {1.0, 3.0, -1.0}) {
    MemoryArchive archive;
    simulation->transfer(archive);
    archive.block("layout/order", {{3, 1}, {0, 0}, {1, 1}}, std::span(&id, 1));
    archive.start_loading();
    const auto resumed = start_run(cluster(3, Precision::float32, 1), Device::cpu, Ranks{}, 1);
    EXPECT_THAT([&] { resumed->transfer(archive); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("damaged")));
  }
}

class GpuRestart : public maxton::test::OnGpu {};

TEST_F(GpuRestart, GivesTheSameBitsOverSeveralPasses) {
  for (const Precision precision : kPrecisions) {
    const Scene scene = cluster(150'001, precision, 3);
    expect_same_bits(run_in_relay(scene, {Device::cuda}, 2), run(scene, Device::cuda));
  }
}

TEST_F(GpuRestart, AgreesToRoundingAcrossDevices) {
  for (const Precision precision : kPrecisions) {
    const Scene scene = cluster(1100, precision, 40);
    const Outcome relayed = run_in_relay(scene, {Device::cuda, Device::cpu}, 7);
    EXPECT_LT(largest_distance(relayed.frames.back().velocity, run(scene).frames.back().velocity),
              precision == Precision::float32 ? 1e-7 : 1e-13);
  }
}

}  // namespace
}  // namespace maxton::nbody::test
