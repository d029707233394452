// Run under an MPI launcher. Each rank also runs every scene alone, to compare with.

#include <mpi.h>
#include <omp.h>

#include "tests/fdtd/harness.hpp"
#include "tests/fdtd/random_scene.hpp"
#include "tests/support/devices.hpp"

namespace maxton::fdtd::test {
namespace {

class Split : public maxton::test::OnEachDevice {
 protected:
  static void compare(const Scene& scene, const Numerics& numerics) {
    expect_same(run(scene, device(), numerics, Ranks::world()), run(scene, device(), numerics));
  }
};

TEST_P(Split, RandomScenesGiveTheBitsOfOneRank) {
  for (unsigned seed = 0; seed < 18; ++seed) {
    SCOPED_TRACE(seed);
    const bool on_gpu = device() == Device::cuda;
    const Scheme scheme = on_gpu && seed % 3 == 0 ? Scheme::two_pass : Scheme::sweeps;
    compare(random_scene(seed, on_gpu ? 90 : 30), {.scheme = scheme, .stage_halos = seed % 2 == 0});
  }
}

TEST_P(Split, EachAxisCanBeCutAlsoThroughTheAbsorber) {
  for (int axis = 0; axis < 3; ++axis) {
    for (const Boundary ends : {Boundary::pml, Boundary::pmc, Boundary::periodic}) {
      Scene scene = empty_scene({2, 2, 2}, 1, Boundary::pml, 11, 60);
      scene.pml_cells = 2;
      scene.region.size[axis] = 101;
      scene.boundary[axis].fill(ends);
      scene.length = Interval{Steps{130}};
      scene.sources = {Dipole{"dipole", {0.3, 0.2, 0.1}, (axis + 1) % 3}};
      scene.monitors = {Probe{"probe", {}},
                        Snapshot{.name = "sparse", .every = Steps{65}, .stride = {3, 2, 5}}};
      compare(scene, {.scheme = Scheme::sweeps, .row_axis = 0});
      if (ends != Boundary::pml) continue;
      scene.pml_cells = 50;
      scene.region.size[axis] = 5;
      for (const int across : {(axis + 1) % 3, (axis + 2) % 3})
        scene.boundary[across].fill(Boundary::periodic);
      compare(scene, {.scheme = Scheme::sweeps, .row_axis = 0});
    }
  }
}

MAXTON_ON_EACH_DEVICE(Split);

}  // namespace
}  // namespace maxton::fdtd::test

int main(int count, char** words) {
  int threading = 0;
  MPI_Init_thread(&count, &words, MPI_THREAD_FUNNELED, &threading);
  omp_set_num_threads(1);
  maxton::assign_gpu(maxton::Ranks::world());
  testing::InitGoogleTest(&count, words);
  const int status = RUN_ALL_TESTS();
  MPI_Finalize();
  return status;
}
