#pragma once

#include <span>
#include <vector>

#include "solver/fdtd/geometry/placement.hpp"

namespace maxton::fdtd {

struct Share {
  /// An index into Geometry::materials().
  int material = 0;
  double fraction = 0;
};

/// What a small box holds, opaque metal aside.
struct Blend {
  /// By rising material. The fractions add up to 1; there are none if all is metal.
  std::vector<Share> shares;
  /// n nᵀ for the unit normal n of the interface in the box, or its mean if there are several.
  /// Its trace is 1. It is set only if there are two shares or more.
  std::array<Vec3, 3> normal{};
};

/// Answers what lies where on the grid.
class Geometry {
 public:
  /// The pieces that matter somewhere, from the top down, and the medium under them all.
  struct Stack {
    std::vector<const Piece*> pieces;
    /// An index into materials().
    int floor = 0;
    bool floor_is_opaque = false;
  };

  /// Throws SceneError for an object that the grid would miss.
  Geometry(const Scene& scene, const Grid& grid);

  /// The scene's distinct materials.
  [[nodiscard]] const std::vector<Material>& materials() const { return materials_; }

  [[nodiscard]] Stack everything() const;
  /// The part of a stack that matters to a box of cells. With no pieces left, the box is uniform.
  [[nodiscard]] Stack narrowed(const Stack& stack, const IndexBox& cells) const;

  /// The box between two fractional grid indices, which may lie in an absorber or past a side.
  [[nodiscard]] Blend blend(const Stack& stack, const Vec3& from, const Vec3& to) const;

  /// The share of a grid edge or face, between two fractional indices that differ along one axis or
  /// two, that lies outside perfect conductors. What lies in their surface is closed. A conductor
  /// that is snapped to the grid closes whole edges, and no faces.
  [[nodiscard]] double open_share(const Stack& stack, const Vec3& from, const Vec3& to) const;

  /// If the whole edge is metal, which of materials().
  [[nodiscard]] std::optional<int> metal_on_edge(const Stack& stack, const Index3& cell,
                                                 int axis) const;

  /// The topmost object at a point, which may lie in an absorber.
  [[nodiscard]] std::optional<int> object_at(const Vec3& point) const;

 private:
  [[nodiscard]] double clamped(int axis, double position) const;
  [[nodiscard]] Bounds box_between(const Vec3& from, const Vec3& to) const;
  [[nodiscard]] std::optional<int> metal_at(const Stack& stack, const Vec3& point) const;
  [[nodiscard]] std::optional<int> snapped_metal_on_edge(const Stack& stack, const Index3& cell,
                                                         int axis) const;
  [[nodiscard]] bool has_conformal_floor(const Stack& stack) const;
  [[nodiscard]] bool is_closed(const Stack& stack, const Vec3& point) const;
  [[nodiscard]] double conformal_share(const Stack& stack, const Vec3& from, const Vec3& to) const;
  void mix(const Stack& stack, std::size_t top, const Bounds& box, double weight, int depth,
           Blend& blend) const;

  Grid grid_;
  std::vector<Piece> pieces_;
  std::vector<Material> materials_;
  std::vector<int> medium_of_object_;
  bool background_is_opaque_;
  bool conformal_;
};

}  // namespace maxton::fdtd
