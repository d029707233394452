#pragma once

#include <span>
#include <vector>

#include "solver/fdtd/geometry/blend.hpp"
#include "solver/fdtd/geometry/box_tree.hpp"
#include "solver/fdtd/geometry/placement.hpp"

namespace maxton::fdtd {

/// Answers what lies where on the grid.
class Geometry {
 public:
  /// The pieces that matter somewhere, from the top down, and the medium under them all.
  struct Stack {
    std::vector<const Piece*> pieces;
    /// An index into materials().
    int floor = 0;
    bool floor_is_opaque = false;
    bool floor_is_conformal = false;
  };

  /// Throws SceneError for an object that the grid would miss.
  Geometry(const Scene& scene, const Grid& grid);
  // Its stacks point into it.
  Geometry(const Geometry&) = delete;
  Geometry& operator=(const Geometry&) = delete;

  /// The scene's distinct materials.
  [[nodiscard]] const std::vector<Material>& materials() const { return materials_; }

  [[nodiscard]] const Stack& everything() const { return everything_; }
  /// The part of a stack that matters to a box of cells, from a cell before it to half a cell after
  /// it. With no pieces left, the box is uniform. Narrowing everything() goes through an index.
  [[nodiscard]] Stack narrowed(const Stack& stack, const IndexBox& cells) const;

  /// The box between two fractional grid indices, which may lie in an absorber or past a side.
  [[nodiscard]] Blend blend(const Stack& stack, const Vec3& from, const Vec3& to) const;

  /// The share of a grid edge or face, between two fractional indices that differ along one axis or
  /// two, that lies outside conformal metal. What lies in their surface is closed. A conductor
  /// that is a staircase closes whole edges, and no faces.
  [[nodiscard]] double open_share(const Stack& stack, const Vec3& from, const Vec3& to) const;

  /// If the whole edge is metal, which of materials().
  [[nodiscard]] std::optional<int> metal_on_edge(const Stack& stack, const Index3& cell,
                                                 int axis) const;

  /// The topmost object at a point, which may lie in an absorber.
  [[nodiscard]] std::optional<int> object_at(const Vec3& point) const;

 private:
  /// The absorber repeats what a layer this many cells thick, just inside the region, holds.
  static constexpr double kEdgeLayer = 1e-3;

  [[nodiscard]] double clamped(int axis, double position) const;
  [[nodiscard]] Bounds box_between(const Vec3& from, const Vec3& to) const;
  /// The pieces whose bounds meet any of some boxes, from the top down.
  [[nodiscard]] std::vector<const Piece*> pieces_near(std::span<const Bounds> boxes) const;

  // In metal.cpp.
  void seal_shells();
  [[nodiscard]] Bounds flat_box_between(const Vec3& from, const Vec3& to) const;
  [[nodiscard]] double conformal_share(const Stack& stack, const Vec3& from, const Vec3& to) const;
  [[nodiscard]] std::optional<int> staircase_on_edge(const Stack& stack, const Index3& cell,
                                                     int axis) const;

  Grid grid_;
  /// The region, less the layers that the absorbers repeat.
  Bounds core_;
  std::vector<Piece> pieces_;
  BoxTree tree_;
  std::vector<Material> materials_;
  std::vector<int> medium_of_object_;
  /// The first of materials() that is a perfect conductor.
  int conductor_ = 0;
  Stack everything_;
  bool takes_estimates_;
};

}  // namespace maxton::fdtd
