#include "solver/fdtd/geometry/body.hpp"
#include "solver/fdtd/geometry/box_tree.hpp"
#include "solver/fdtd/geometry/vectors.hpp"

namespace maxton::fdtd {
namespace {

/// A prism's sides, without its ends.
class Extrusion final : public Polyhedron {
 public:
  Extrusion(const Prism& prism, const Basis& basis)
      : outline_(prism.outline),
        basis_(basis),
        axis_(prism.axis),
        half_length_(vec::reach(basis[axis_], prism.length / 2)) {}

  [[nodiscard]] bool contains(const Vec3& point) const override {
    return outline_.contains({vec::dot(point, own_axis(0)), vec::dot(point, own_axis(1))});
  }

  void add_planes(const Bounds& box, std::size_t enough, Cuts& planes) const override {
    const Vec3 center = box.center();
    const Vec3 half = box.half_sizes();
    const auto spread = [&](const Vec3& direction) {
      return vec::dot(vec::magnitudes(direction), half);
    };
    const Bounds shadow =
        bounds_around({vec::dot(center, own_axis(0)), vec::dot(center, own_axis(1)), 0},
                      {spread(own_axis(0)), spread(own_axis(1)), 0});
    outline_.edges().visit(shadow, [&](int edge) {
      const Cut plane = plane_of(edge);
      if (std::abs(plane.height_of(center)) < spread(plane.normal)) planes.push_back(plane);
      return planes.size() < enough;
    });
  }

  void add_features(std::array<Features, 3>& features) const override {
    const int count = static_cast<int>(outline_.vertices().size());
    for (int edge = 0; edge < count; ++edge) {
      const Vec3 normal = plane_of(edge).normal;
      Bounds side = bounds_of_corner(edge);
      side.include(bounds_of_corner((edge + 1) % count));
      for (int a = 0; a < 3; ++a) {
        if (vec::axis_along(normal) == a) {
          features[a].faces.push_back(side.low[a]);
        } else if (normal[a] != 0) {
          add_curved(features[a], side.low[a], side.high[a]);
        }
      }
    }
  }

  /// Of the line that a vertex draws along the prism.
  [[nodiscard]] Bounds bounds_of_corner(int vertex) const {
    return bounds_around(vec::across(basis_, axis_, outline_.vertices()[vertex]), half_length_);
  }

 private:
  [[nodiscard]] const Vec3& own_axis(int which) const { return basis_[(axis_ + 1 + which) % 3]; }

  [[nodiscard]] Cut plane_of(int edge) const {
    const Vec2& normal = outline_.normal(edge);
    const Vec2& vertex = outline_.vertices()[edge];
    return {vec::across(basis_, axis_, normal), normal[0] * vertex[0] + normal[1] * vertex[1]};
  }

  Polygon outline_;
  Basis basis_;
  int axis_;
  Vec3 half_length_;
};

}  // namespace

Body body_of(const Prism& prism, const Basis& basis) {
  auto sides = std::make_unique<Extrusion>(prism, basis);
  Body body;
  body.add_ends(basis[prism.axis], prism.length);
  body.vary_along(basis[(prism.axis + 1) % 3]);
  body.vary_along(basis[(prism.axis + 2) % 3]);
  body.bounds = kNowhere;
  for (int i = 0; i < std::ssize(prism.outline.vertices()); ++i)
    body.bounds.include(sides->bounds_of_corner(i));
  for (const auto& [direction, width] : prism.outline.necks()) {
    body.gauges.push_back({vec::across(basis, prism.axis, direction), width});
  }
  body.polyhedron = std::move(sides);
  return body;
}

}  // namespace maxton::fdtd
