// A run with mirror planes against the full one.

#include <gmock/gmock.h>

#include <numbers>

#include "solver/core/errors.hpp"
#include "tests/fdtd/harness.hpp"
#include "tests/support/devices.hpp"

namespace maxton::fdtd::test {
namespace {

Scene symmetric_scene(Boundary sides) {
  Scene scene = empty_scene({12, 10, 8}, 1, sides, 15, 40);
  scene.precision = Precision::float64;
  scene.pml_cells = 4;
  scene.length = Interval{Steps{150}};
  const Material glass{"glass", 4, 1e-4};
  scene.objects = {{Sphere{{}, 2.3}, glass},
                   {Box{{-4.1, 0, 0}, {1.5, 3.3, 2.5}}, glass},
                   {Box{{4.1, 0, 0}, {1.5, 3.3, 2.5}}, glass},
                   {Box{{0, 0, 3}, {4, 2, 0}}, kPec},
                   {Box{{0, 0, -3}, {4, 2, 0}}, kPec}};
  scene.sources = {Dipole{"dipole", {}, 0}};
  scene.monitors = {Probe{"upper", {3.3, 2.2, 1.4}}, Probe{"edge", {0, -5, 0.2}},
                    Snapshot{"all", Steps{150}},
                    Snapshot{.name = "some",
                             .every = Steps{150},
                             .center = Vec3{1, 3, 0},
                             .size = Vec3{9, 0, 7},
                             .stride = {2, 1, 3}}};
  return scene;
}

class Mirrors : public maxton::test::OnEachDevice {
 protected:
  void expect_as_full(Scene scene, const std::array<bool, 3>& mirrored, int row_axis = 0) {
    const Outcome full = run(scene, device());
    const std::int64_t cells = make_plan(scene)->workload().items;
    scene.mirrored = mirrored;
    EXPECT_EQ(make_plan(scene)->workload().items, cells >> std::ranges::count(mirrored, true));
    expect_same(run(scene, device(), {.row_axis = row_axis}), full, 1e-10);
  }
};

TEST_P(Mirrors, ChangeNothingWithAnyKindOfSide) {
  int row_axis = 0;
  for (const Boundary sides : {Boundary::pml, Boundary::pec, Boundary::pmc, Boundary::periodic}) {
    expect_as_full(symmetric_scene(sides), {true, true, true}, row_axis++ % 3);
  }
}

TEST_P(Mirrors, TakeTheParityOfAPairOfDipoles) {
  for (const double phase : {0.0, std::numbers::pi}) {
    Scene scene = symmetric_scene(Boundary::pml);
    scene.sources = {Dipole{"one", {0.4, 3.3, 0.7}, 2},
                     Dipole{"two", {0.4, -3.3, 0.7}, 2, 1, phase}};
    expect_as_full(scene, {false, true, false});
  }
}

TEST_P(Mirrors, ChangeNothingOnAGradedGrid) {
  Scene scene = symmetric_scene(Boundary::periodic);
  scene.boundary[0].fill(Boundary::pml);
  scene.refinements = {{{{}, {2, 2, 2}}, {0.5, 0.5, 0.5}}};
  expect_as_full(scene, {true, true, false}, 1);
}

TEST_P(Mirrors, ChangeNothingRoundCurvedMetalsInAWave) {
  const Material plasmonic{.name = "metal",
                           .poles = {{.strength = kLightSpeed * kLightSpeed, .damping = 1e7}}};
  for (const Material& material : {plasmonic, kPec}) {
    Scene scene = symmetric_scene(Boundary::pml);
    scene.region.size = {18, 18, 18};
    scene.objects = {{Sphere{{}, 3.6}, material}};
    scene.sources = {PlaneWave{"wave"}};
    scene.monitors = {Probe{"near", {3.3, 2.2, 1.4}}};
    expect_as_full(scene, {true, true, false});
  }
}

MAXTON_ON_EACH_DEVICE(Mirrors);

template <class Change>
std::string refusal(const Change& change) {
  Scene scene = symmetric_scene(Boundary::periodic);
  scene.mirrored = {true, true, true};
  change(scene);
  try {
    make_plan(scene);
  } catch (const SceneError& error) {
    return error.key();
  }
  return "accepted";
}

TEST(MirrorChecks, NameWhatBreaksTheSymmetry) {
  const auto box = [](Scene& s, int i) -> Box& { return std::get<Box>(s.objects[i].shape); };
  EXPECT_EQ(refusal([](Scene& s) { std::get<Sphere>(s.objects[0].shape).center[1] = 0.01; }),
            "objects.0");
  EXPECT_EQ(refusal([&](Scene& s) { box(s, 4).size[0] = 6; }), "objects.4");
  EXPECT_EQ(refusal([](Scene& s) { s.objects[2].material.permittivity = 4.01; }), "objects.2");
  EXPECT_EQ(refusal([](Scene& s) { s.objects[2].material.permeability = 1.1; }), "objects.2");
  EXPECT_EQ(refusal([](Scene& s) { s.sources.emplace_back(Dipole{"b", {3, 0, 0}, 0}); }),
            "sources.1");
  EXPECT_NE(refusal([](Scene& s) { s.sources.emplace_back(Dipole{"b", {}, 1}); }), "accepted");
  EXPECT_EQ(refusal([](Scene& s) { s.boundary[0] = {Boundary::pec, Boundary::pmc}; }),
            "grid.symmetry");
  EXPECT_EQ(refusal([](Scene& s) { s.bloch[1] = 0.1; }), "grid.symmetry");
  EXPECT_EQ(refusal([](Scene& s) { s.region.size[0] = 13; }), "grid.symmetry");
}

TEST(MirrorChecks, LookOnlyAtWhatTheGridSees) {
  EXPECT_EQ(refusal([](Scene& s) { s.objects[2].material.name = "twin"; }), "accepted");
  EXPECT_EQ(refusal([](Scene& s) {
              s.objects.insert(s.objects.begin(),
                               {Box{{0.4, 0, 0}, {0.5, 0.5, 0.5}}, {"hidden", 9}});
            }),
            "accepted");
}

}  // namespace
}  // namespace maxton::fdtd::test
