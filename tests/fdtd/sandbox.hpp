#pragma once

#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/fdtd/geometry/geometry.hpp"

namespace maxton::fdtd::test {

inline const Material kGlass{"glass", 4};
inline const Material kConductor{"pec", 1, HUGE_VAL};

inline Vec3 degrees(double x, double y, double z) {
  constexpr double kDegree = std::numbers::pi / 180;
  return {x * kDegree, y * kDegree, z * kDegree};
}

/// Objects in a cube of unit cells round the origin. Indices count from the origin's node.
class Sandbox {
 public:
  explicit Sandbox(std::vector<Object> objects, Boundary sides = Boundary::pec, int cells = 24)
      : Sandbox(scene_of(std::move(objects), sides, cells)) {}
  explicit Sandbox(const Scene& scene) : Sandbox(scene, make_grid(scene)) {}
  Sandbox(const Scene& scene, const Grid& grid) : grid_(grid), geometry_(scene, grid_) {}

  static Scene scene_of(std::vector<Object> objects, Boundary sides = Boundary::pec,
                        int cells = 24) {
    Scene scene;
    scene.region.size.fill(cells);
    scene.spacing = Vec3{1, 1, 1};
    scene.boundary.fill({sides, sides});
    scene.band = {kLightSpeed / 80, kLightSpeed / 40};
    scene.objects = std::move(objects);
    return scene;
  }

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] IndexBox cells() const {
    const int half = grid_.axes[0].region.size() / 2;
    return grown(IndexBox{}, half);
  }

  /// Of the unit box from a corner on.
  [[nodiscard]] Blend blend(const Vec3& corner) const {
    const Vec3 from = index_of(corner);
    return geometry_.blend(stack_at(from), from, {from[0] + 1, from[1] + 1, from[2] + 1});
  }
  /// The share of that box that is not background.
  [[nodiscard]] double filled(const Vec3& corner) const {
    const Share first = blend(corner).shares.at(0);
    return first.material == 0 ? 1 - first.fraction : 1;
  }
  /// Of the edge or face that spans a cell along the axes where `span` is 1.
  [[nodiscard]] double open_share(const Index3& cell, const Index3& span) const {
    const Vec3 from = index_of(corner_of(cell));
    return geometry_.open_share(stack_at(from), from,
                                {from[0] + span[0], from[1] + span[1], from[2] + span[2]});
  }
  [[nodiscard]] bool is_metal(const Index3& cell, int axis) const {
    const Vec3 from = index_of(corner_of(cell));
    return geometry_.metal_on_edge(stack_at(from), cell_of(from), axis).has_value();
  }

  static Vec3 corner_of(const Index3& cell) {
    return {1.0 * cell[0], 1.0 * cell[1], 1.0 * cell[2]};
  }

 private:
  static Index3 cell_of(const Vec3& index) {
    Index3 cell;
    std::ranges::transform(index, cell.begin(), [](double each) { return std::ceil(each); });
    return cell;
  }
  [[nodiscard]] Vec3 index_of(Vec3 from_origin) const {
    for (int a = 0; a < 3; ++a) from_origin[a] += grid_.axes[a].region.begin + cells()[a].end;
    return from_origin;
  }
  [[nodiscard]] Geometry::Stack stack_at(const Vec3& index) const {
    return geometry_.narrowed(geometry_.everything(), box_at(cell_of(index)));
  }

  Grid grid_;
  Geometry geometry_;
};

}  // namespace maxton::fdtd::test
