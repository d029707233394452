#include "tests/fdtd/harness.hpp"
#include "tests/fdtd/random_scene.hpp"
#include "tests/support/devices.hpp"
#include "tests/support/memory_archive.hpp"

namespace maxton::fdtd::test {
namespace {

/// Saves after some stretches or at the end, and goes on in a new simulation.
Outcome run_with_restart(const Scene& scene, Device before, Device after, int stretches) {
  std::vector<StoredFrame> frames;
  maxton::test::MemoryArchive archive;
  const auto first = make_plan(scene, {.scheme = Scheme::sweeps})->start(before, {});
  while (stretches > 0 && !first->advance(keep_frames(frames))) --stretches;
  first->transfer(archive);
  archive.start_loading();
  const auto second = make_plan(scene)->start(after, {});
  second->transfer(archive);
  return {maxton::test::run_to_end(*second, keep_frames(frames)), std::move(frames)};
}

Scene decaying_scene() {
  Scene scene = empty_scene({12, 10, 8}, 1, Boundary::pml, 20, 40);
  scene.sources = {Dipole{"dipole", {0.3, 0.2, 0.1}, 2}};
  scene.monitors = {Probe{"probe", {3.5, -2.5, 1.5}}, Snapshot{"all", Steps{100}}};
  return scene;
}

class Restart : public maxton::test::OnEachDevice {};

TEST_P(Restart, GivesTheBitsOfAnUnbrokenRun) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    const Scene scene = random_scene(seed, 30);
    expect_same(run_with_restart(scene, device(), device(), static_cast<int>(seed % 3)),
                run(scene, device()));
  }
}

TEST_P(Restart, StopsOnTheSameStepAlsoOnAnotherDevice) {
  const Outcome unbroken = run(decaying_scene());
  for (const int stretches : {3, 7}) {
    expect_same(run_with_restart(decaying_scene(), device(), Device::cpu, stretches), unbroken,
                kUnderflow);
    expect_same(run_with_restart(decaying_scene(), Device::cpu, device(), stretches), unbroken,
                kUnderflow);
  }
}

TEST_P(Restart, ExtendsAnUnsettledRun) {
  Scene scene = decaying_scene();
  const Outcome unbroken = run(scene, device());
  scene.length = UntilDecayed{.max_duration = 0.6 * static_cast<double>(unbroken.steps) *
                                              make_grid(scene).time_step};
  ASSERT_EQ(run(scene, device()).ending.reason, "unsettled");
  expect_same(run_with_restart(scene, device(), device(), 1000), unbroken);
}

MAXTON_ON_EACH_DEVICE(Restart);

}  // namespace
}  // namespace maxton::fdtd::test
