#include "tests/fdtd/random_scene.hpp"

#include <fmt/core.h>

#include <numbers>
#include <random>

#include "solver/core/errors.hpp"
#include "tests/fdtd/harness.hpp"

namespace maxton::fdtd::test {
namespace {

class SceneDrawer {
 public:
  SceneDrawer(unsigned seed, int most_cells)
      : random_(seed), most_cells_(most_cells), bloch_(seed % 3 == 2) {}

  Scene draw() {
    scene_ = empty_scene({}, 1, Boundary::pml, 11, 60);
    scene_.precision = integer(0, 1) == 0 ? Precision::float32 : Precision::float64;
    scene_.pml_cells = integer(1, 12);
    scene_.spacing = Vec3{real(0.8, 1.2), real(0.8, 1.2), real(0.8, 1.2)};
    for (int axis = 0; axis < 3; ++axis) {
      scene_.region.size[axis] = integer(0, 5) == 0 ? real(0.5, 4) : real(4, most_cells_);
      const auto side = [&] { return static_cast<Boundary>(std::max(integer(-1, 2), 0)); };
      scene_.boundary[axis] = {side(), side()};
      if (integer(0, 3) == 0) scene_.boundary[axis].fill(Boundary::periodic);
      if (bloch_ && scene_.boundary[axis][0] == Boundary::periodic) {
        scene_.bloch[axis] = real(-1, 1) / std::max(scene_.region.size[axis], 4.0);
      }
    }
    if (integer(0, 3) == 0) scene_.background = {"host", 1.5, 1e-5};
    for (int i = integer(0, 3); i > 0; --i) scene_.objects.push_back({shape(), material()});
    for (int i = integer(2, 6); i > 0; --i) {
      scene_.sources.emplace_back(
          Dipole{fmt::format("s{}", i), point(), integer(0, 2), real(-2, 2)});
      scene_.monitors.emplace_back(Probe{fmt::format("p{}", i), point()});
    }
    if (integer(0, 2) == 0) scene_.refinements = {{Box{point(), {3, 3, 3}}, {0.6, 0.6, 0.6}}};
    set_points(scene_, 3);
    scene_.monitors.emplace_back(
        Flux{"flux", {}, {scene_.region.size[0], scene_.region.size[1], 0}});
    const int steps = integer(2 * most_cells_, 3 * most_cells_);
    scene_.length = Interval{Steps{steps}};
    scene_.monitors.emplace_back(Snapshot{"all", Steps{steps / 2}});
    return scene_;
  }

 private:
  int integer(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }
  double real(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

  /// Often on a face of the region.
  Vec3 point() {
    Vec3 point = scene_.region.size;
    for (double& coordinate : point) coordinate *= std::clamp(real(-0.6, 0.6), -0.5, 0.5);
    return point;
  }

  Shape shape() {
    const auto length = [&] { return integer(0, 3) == 0 ? kInfinity : real(1, most_cells_ / 2.0); };
    const double radius = real(1.5, most_cells_ / 4.0);
    switch (integer(0, 2)) {
      case 0:
        return Box{point(), {length(), length(), real(1, 9)}};
      case 1:
        return Sphere{point(), radius};
      default:
        return Cylinder{point(), radius, length(), integer(0, 2)};
    }
  }

  Material material() {
    if (integer(0, 3) == 0) return kPec;
    Material material{"dielectric", real(1, 4), integer(0, 1) * real(0, 1e-3)};
    if (integer(0, 4) == 0) material.permittivity[integer(0, 2)] = real(1, 4);
    if (integer(0, 4) == 0) material.permeability = {real(1, 1.5), real(1, 1.5), real(1, 1.5)};
    const double top = 2 * std::numbers::pi * scene_.band.high;
    const int kind = integer(0, 4);
    if (kind == 0) material.poles = {{.strength = real(1, 9) * top * top, .damping = top / 10}};
    if (kind == 1) {
      material.poles = {{.strength = 4 * top * top, .damping = top / 20, .resonance = 3 * top},
                        {.slope = top / 10, .damping = top}};
    }
    return material;
  }

  std::mt19937 random_;
  int most_cells_;
  bool bloch_;
  Scene scene_;
};

}  // namespace

Scene random_scene(unsigned seed, int most_cells) {
  SceneDrawer drawer(seed, most_cells);
  for (;;) {
    Scene scene = drawer.draw();
    try {
      make_plan(scene);
      return scene;
    } catch (const SceneError&) {
      continue;  // Such as a dipole inside metal.
    }
  }
}

}  // namespace maxton::fdtd::test
