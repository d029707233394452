#include <hwy/highway.h>
#include <omp.h>

#include <cmath>

#include "solver/nbody/pair.hpp"
#include "tests/nbody/scenes.hpp"
#include "tests/support/devices.hpp"

namespace maxton::nbody::test {
namespace {

struct DirectSum {
  std::array<long double, 3> acceleration{};
  /// Of the terms' sizes, against which rounding is judged.
  long double magnitude = 0;
  long double potential = 0;
};

DirectSum direct_sum(const Scene& scene, const BodyFrame& frame, std::size_t body) {
  DirectSum sum;
  for (std::size_t other = 0; other < frame.mass.size(); ++other) {
    if (other == body || frame.mass[other] == 0) continue;
    const Vec3 apart = minus(frame.position[other], frame.position[body]);
    long double squared = static_cast<long double>(scene.softening) * scene.softening;
    for (const long double part : apart) squared += part * part;
    const long double depth =
        scene.units.gravitational_constant * frame.mass[other] / std::sqrt(squared);
    for (int axis = 0; axis < 3; ++axis) sum.acceleration[axis] += depth / squared * apart[axis];
    sum.magnitude += depth / std::sqrt(squared);
    sum.potential -= depth;
  }
  return sum;
}

/// A step so short that bodies at rest stay where they are, and gain acceleration times the step.
constexpr double kInstant = 0x1p-100;

Scene at_rest(const Bodies& bodies) { return scene_of(bodies, kInstant, kInstant); }

/// Checks the accelerations, of a sample if there are many, and otherwise the energy too.
void expect_direct_sum(Scene scene, Device device) {
  for (const Precision precision : kPrecisions) {
    scene.precision = precision;
    // A float separation may lose seven of its 24 bits, and the force goes as its inverse square.
    const double tolerance = precision == Precision::float32 ? 3 * 0x1p-17 : 4e-15;
    const Outcome outcome = run(scene, device);
    const BodyFrame& start = outcome.frames.front();
    const std::size_t count = start.mass.size();
    const std::size_t stride = count <= 1500 ? 1 : count / 100;
    long double energy = 0;
    // Counting down from the end takes in the padded tile.
    for (std::size_t rank = 0; rank < count; rank += stride) {
      const std::size_t body = count - 1 - rank;
      const DirectSum exact = direct_sum(scene, start, body);
      energy += start.mass[body] * exact.potential / 2;
      for (int axis = 0; axis < 3; ++axis) {
        const double acceleration = outcome.frames.back().velocity[body][axis] / kInstant;
        ASSERT_LE(std::abs(acceleration - exact.acceleration[axis]), tolerance * exact.magnitude)
            << "body " << body << " of " << count << ", tolerance " << tolerance;
      }
    }
    if (stride > 1) continue;
    EXPECT_LE(std::abs(outcome.column("diagnostics", "energy").front() - energy),
              tolerance * std::abs(energy))
        << count << " bodies";
  }
}

Bodies with_equal_masses(Bodies bodies) {
  std::ranges::fill(bodies.mass, 0.3 / static_cast<double>(bodies.mass.size()));
  return bodies;
}

class Forces : public maxton::test::OnEachDevice {};
MAXTON_ON_EACH_DEVICE(Forces);

TEST_P(Forces, MatchTheDirectSumAtAnySize) {
  for (const int count : {1, 2, 3, 10, 11, 63, 64, 65, 511, 512, 513, 1000, 6007, 10'000, 20'480}) {
    Scene scene = at_rest(random_bodies(count, count));
    expect_direct_sum(scene, device());
    scene.softening = 0.05;
    expect_direct_sum(scene, device());
  }
}

TEST_P(Forces, MatchItWithEqualMasses) {
  for (const int count : {640, 777, 20'001}) {
    expect_direct_sum(at_rest(with_equal_masses(random_bodies(count, count))), device());
  }
}

TEST_P(Forces, MatchItWithMassesOnEitherSideOfComparable) {
  for (const double light : {kLeastComparableMass, kLeastComparableMass / 2, 0.0}) {
    Bodies bodies = random_bodies(20'001, 9);
    for (std::size_t i = 0; i < bodies.mass.size(); ++i) bodies.mass[i] = i % 5000 == 1 ? 1 : light;
    expect_direct_sum(at_rest(bodies), device());
  }
}

TEST_P(Forces, HoldInSiUnitsWithMassesFarApart) {
  Bodies bodies = random_bodies(1200, 1);
  for (Vec3& position : bodies.position) position = scaled(position, 1e16);
  for (std::size_t i = 0; i < bodies.mass.size(); ++i) bodies.mass[i] = i == 7 ? 2e30 : 2e18;
  Scene scene = at_rest(bodies);
  scene.units.gravitational_constant = 6.6743e-11;
  expect_direct_sum(scene, device());
}

TEST_P(Forces, HoldForClosePairs) {
  Bodies bodies = random_bodies(1200, 2);
  for (int i = 0; i < 600; ++i) {
    bodies.position[i + 600] = plus(bodies.position[i], {1, -2, 1}, std::pow(10, -3 - i % 9));
  }
  expect_direct_sum(at_rest(bodies), device());
}

TEST_P(Forces, HoldFarFromTheOriginAndFromOtherClusters) {
  Scene scene = at_rest(random_bodies(700, 3));
  scene.groups.front().position_offset = {1e9, -3e9, 5};
  expect_direct_sum(scene, device());
  scene.groups.push_back({random_bodies(555, 4), {-2e9, 0, 1e9}});
  expect_direct_sum(scene, device());
}

TEST_P(Forces, ReachMasslessBodiesEvenInOnePlace) {
  Bodies bodies = random_bodies(400, 5);
  std::fill_n(bodies.mass.begin(), 300, 0);
  bodies.position[1] = bodies.position[0];
  expect_direct_sum(at_rest(bodies), device());
}

TEST(CpuForces, MatchTheDirectSumInEveryInstructionSet) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    for (const int count : {5, 601})
      expect_direct_sum(at_rest(random_bodies(count, 6)), Device::cpu);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(CpuForces, GiveTheSameBitsOnAnyNumberOfThreads) {
  const int usual_threads = omp_get_max_threads();
  Scene scene = scene_of(random_bodies(4500, 7), 2e-4, 1e-4);
  for (const Precision precision : kPrecisions) {
    scene.precision = precision;
    omp_set_num_threads(1);
    const Outcome alone = run(scene);
    for (const int threads : {2, 3, 7}) {
      omp_set_num_threads(threads);
      const Outcome shared = run(scene);
      EXPECT_EQ(shared.frames.back().velocity, alone.frames.back().velocity);
      EXPECT_EQ(shared.column("diagnostics", "energy"), alone.column("diagnostics", "energy"));
    }
  }
  omp_set_num_threads(usual_threads);
}

class GpuForces : public maxton::test::OnGpu {};

TEST_F(GpuForces, MatchTheDirectSumOverSeveralPasses) {
  Bodies bodies = random_bodies(150'001, 8);
  expect_direct_sum(at_rest(bodies), Device::cuda);
  bodies.mass.back() = 0;
  expect_direct_sum(at_rest(bodies), Device::cuda);
  expect_direct_sum(at_rest(with_equal_masses(bodies)), Device::cuda);
}

TEST_F(GpuForces, AgreeWithTheCpuAndRepeatToTheBit) {
  for (const int count : {33, 1537, 7001, 15'013, 66'001}) {
    for (const Precision precision : kPrecisions) {
      Scene scene = scene_of(random_bodies(count, count), 3e-3, 1e-3);
      scene.softening = 0.01;
      scene.precision = precision;
      const double tolerance = precision == Precision::float32 ? 1e-6 : 1e-13;
      const Outcome cpu = run(scene);
      const Outcome gpu = run(scene, Device::cuda);
      const std::vector<Vec3>& velocity = gpu.frames.back().velocity;
      EXPECT_LT(largest_distance(velocity, cpu.frames.back().velocity), tolerance / 10) << count;
      EXPECT_NEAR(gpu.column("diagnostics", "energy").back(),
                  cpu.column("diagnostics", "energy").back(), tolerance);
      EXPECT_EQ(run(scene, Device::cuda).frames.back().velocity, velocity);
    }
  }
}

}  // namespace
}  // namespace maxton::nbody::test
