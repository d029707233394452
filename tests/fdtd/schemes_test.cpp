// Every way of stepping gives the bits of the plain update.

#include <omp.h>

#include <random>

#include "solver/fdtd/sizing.hpp"
#include "solver/fdtd/stepping/cpu/kernels.hpp"
#include "solver/fdtd/stepping/cuda/tiling.hpp"
#include "tests/fdtd/harness.hpp"
#include "tests/fdtd/random_scene.hpp"
#include "tests/support/devices.hpp"

namespace maxton::fdtd::test {
namespace {

TEST(Schemes, CpuSweepsEqualTheTwoPassUpdateOnAnyThreadCount) {
  const int threads = omp_get_max_threads();
  for (unsigned seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const Scene scene = random_scene(seed, 36);
    omp_set_num_threads(1);
    const Outcome plain = run(scene, Device::cpu, {.scheme = Scheme::two_pass});
    omp_set_num_threads(static_cast<int>(1 + seed % 4));
    expect_same(run(scene, Device::cpu, {.scheme = Scheme::sweeps}), plain, 0);
  }
  omp_set_num_threads(threads);
}

TEST(Schemes, AnyAxisCanLieAlongTheRows) {
  for (unsigned seed = 0; seed < 16; ++seed) {
    SCOPED_TRACE(seed);
    Scene scene = random_scene(seed, 20);
    scene.precision = Precision::float64;
    std::get<Snapshot>(scene.monitors.back()).stride = {1, 3, 2};
    const Outcome turned = run(scene, Device::cpu, {.row_axis = 1 + seed % 2});
    const Outcome plain = run(scene, Device::cpu, {.row_axis = 0});
    expect_same(turned, plain, 1e-9);
    EXPECT_EQ(turned.frames[0].axes, plain.frames[0].axes);
  }
}

class GpuSchemes : public maxton::test::OnGpu {
 protected:
  static void compare(unsigned seeds, int most_cells) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
      SCOPED_TRACE(seed);
      const Scene scene = random_scene(seed, most_cells);
      const Outcome sweeps = run(scene, Device::cuda, {.scheme = Scheme::sweeps});
      const Outcome plain = run(scene, Device::cuda, {.scheme = Scheme::two_pass});
      // Deep halos round differently across a Bloch side.
      const double rounding = scene.precision == Precision::float32 ? 1e-4 : 1e-12;
      expect_same(sweeps, plain, scene.bloch == Vec3{} ? 0 : rounding);
      expect_same(plain,
                  run(scene, Device::cpu,
                      {.scheme = scene.bloch == Vec3{} ? Scheme::sweeps : Scheme::two_pass}),
                  kUnderflow);
    }
  }
};

TEST_F(GpuSchemes, AgreeWithEachOtherAndTheCpuOnSmallScenes) { compare(16, 20); }

TEST_F(GpuSchemes, AgreeWithEachOtherAndTheCpuOnScenesOfManyTiles) { compare(40, 180); }

void expect_content_fits(const gpu::Tile& tile, const Domain& domain,
                         const Lattice<float>& lattice) {
  if (tile.kind.content == gpu::Content::lossy) return;
  const float* only = lattice.media.values_of(tile.medium);
  bool fits = true;
  for_each_index(intersection(grown(tile.owned, gpu::kSweepDepth), domain.reach),
                 [&](const Index3& cell) {
                   const float* medium = lattice.media.at(cell);
                   if (medium[keep_at(0)] == 0 && medium[gain_at(0)] == 1)
                     return;  // A sparse edge.

                   fits = fits && (tile.kind.content == gpu::Content::lossless
                                       ? medium[keep_at(0)] == 1
                                       : medium[keep_at(0)] == only[keep_at(0)] &&
                                             medium[gain_at(0)] == only[gain_at(0)]);
                 });
  EXPECT_TRUE(fits);
}

struct PlainLoops {
  static constexpr Memory kMemory = Memory::host;

  static void cells(const IndexBox& box, const auto& job) { for_each_index(box, job); }
  static void finish(const SparseView<float>& sparse, float* fields, float* record, Range rows) {
    cpu::finish(sparse, fields, record, rows);
  }
};

/// Steps all that one GPU sweep reads. `after` is called between the steps.
void sweep_plainly(const Domain& domain, const Work<float>& work, const auto& after) {
  for (int step = 0; step < gpu::kSweepDepth; ++step) {
    const IndexBox cells = domain.needed(gpu::kSweepDepth - step);
    for_each_index(cells, UpdateField<float, kMagnetic>{work.state, work.lattice, work.signals});
    for_each_index(cells, UpdateField<float, kElectric>{work.state, work.lattice, work.signals});
    after();
  }
}

TEST(Tiles, TheZoneMendsAllThatTheyGetWrong) {
  int zones = 0;
  for (int seed = 0; seed < 16; ++seed) {
    SCOPED_TRACE(seed);
    const Scene scene = random_scene(seed, 40);
    const Problem problem(scene, make_grid(scene));
    const Domain domain =
        Sizing<float>(problem, Device::cuda, 1, Scheme::sweeps).domain(0, gpu::kSweepDepth);
    const EngineSettings settings{.most_steps = gpu::kSweepDepth,
                                  .frames = {},
                                  .ranks = {},
                                  .halo = {problem.grid, {problem.grid, 1}, 0, 1}};
    const PlainLoops loops;
    const auto make_space = [&] {
      auto space = std::make_unique<Workspace<float, PlainLoops>>(
          Model<float>(scene, problem.grid, problem.media, domain, problem.sources.terms(),
                       problem.probes.columns()),
          settings, loops);
      std::minstd_rand random(1);
      for_each_index(domain.reach, [&](const Index3& cell) {
        for (int c = 0; c < kComponents; ++c)
          space->work(0).state.fields(cell, c) = std::generate_canonical<float, 24>(random);
      });
      return space;
    };
    const auto right = make_space();
    sweep_plainly(domain, right->work(0), [&] { right->finish(right->work(0)); });

    const auto tiled = make_space();
    const gpu::Zone zone(tiled->model());
    zones += zone.passes.back().empty() ? 0 : 1;
    Work<float> careless = tiled->work(0);
    careless.lattice.faces = {};
    sweep_plainly(domain, careless, [&] {
      for_each_index(domain.reach, [&](const Index3& cell) {
        for (int c = 0; c < 3 && zone.special.contains(cell); ++c)
          careless.state.fields(cell, c) = 99;
      });
    });
    const auto left = make_space();
    gpu::step_zone(*left, left->work(0), careless.state, [&](int pass, const auto& job) {
      const std::vector<gpu::Segment>& segments = zone.passes[pass];
      for (int item = 0; item < std::ssize(segments) * gpu::kSegmentCells; ++item) {
        gpu::OnSegments{segments.data(), job}(item);
      }
    });

    int wrong = 0;
    for_each_index(domain.owned, [&](const Index3& cell) {
      for (int c = 0; c < kComponents; ++c)
        wrong += careless.state.fields(cell, c) != right->work(0).state.fields(cell, c) ? 1 : 0;
    });
    EXPECT_EQ(wrong, 0);
  }
  EXPECT_GT(zones, 4);
}

TEST(Tiles, CoverEachCellOnceAndFitTheirKind) {
  for (int seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    const Scene scene = random_scene(seed, 150);
    const Problem problem(scene, make_grid(scene));
    const Domain domain = Sizing<float>(problem, Device::cuda, 1 + seed % 2, Scheme::sweeps)
                              .domain(seed % 2, gpu::kSweepDepth);
    const Model<float> model(scene, problem.grid, problem.media, domain, problem.sources.terms(),
                             problem.probes.columns());
    const Lattice<float> lattice = model.lattice();
    const gpu::Zone zone(model);
    const Array3D<std::uint8_t> owners(Memory::host, domain.owned, 1, 1);
    std::int64_t covered = 0;
    for (const gpu::Tile& tile : gpu::cut_into_tiles(domain, lattice, zone, 132)) {
      const gpu::PatchShape shape = gpu::patch_shape(tile.kind, sizeof(float));
      ASSERT_LE(tile.owned[0].size(), shape.owned_width());
      ASSERT_LE(tile.owned[1].size(), shape.owned_height());
      for (int axis = 0; axis < 3; ++axis) {
        const Range window = tile.owned[axis].grown(gpu::kSweepDepth);
        ASSERT_TRUE(tile.kind.absorbs(axis) ||
                    (window & domain.clear[axis]).size() == window.size());
      }
      expect_content_fits(tile, domain, lattice);
      for_each_index(intersection(tile.owned, domain.owned),
                     [&](const Index3& cell) { covered += ++owners.view()(cell) == 1 ? 1 : -1; });
    }
    for_each_index(domain.owned, [&](const Index3& cell) {
      covered += owners.view()(cell) == 0 && zone.spoiled.contains(cell) ? 1 : 0;
    });
    EXPECT_EQ(covered, volume(domain.owned));
  }
}

}  // namespace
}  // namespace maxton::fdtd::test
