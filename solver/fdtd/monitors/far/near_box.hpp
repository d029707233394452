#pragma once

#include "solver/fdtd/monitors/surface.hpp"

namespace maxton::fdtd {

/// A box round all that radiates. Outside it there are only flat layers, walls and open space.
class NearBox {
 public:
  /// Throws SceneError if the scene has no far field, or no room for the box.
  NearBox(const FarField& stated, const Setting& setting);

  /// The axis across the layers; any that is not flat, if there are none.
  [[nodiscard]] int normal() const { return normal_; }
  /// The two that follow it in the cycle.
  [[nodiscard]] int along(int which) const { return (normal_ + 1 + which) % 3; }
  /// The axis of a 2D scene.
  [[nodiscard]] std::optional<int> flat() const { return flat_; }
  [[nodiscard]] const std::vector<Strip>& strips() const { return strips_; }
  /// Along an axis, the nodes of the box. Along the normal they take in the layers too.
  [[nodiscard]] Range nodes(int axis) const { return nodes_[axis]; }
  /// Where waves are given their size and phase: in the box's middle, or on a wall. Along the
  /// normal it lies clear of the layers, on their low side, 0, or their high one.
  [[nodiscard]] int anchor(int axis, int side = 0) const { return anchors_[axis][side]; }
  /// How far the nodes reach from the anchor, in m.
  [[nodiscard]] double reach(int axis) const { return reach_[axis]; }
  /// A cell that lies beside the box, whose line along the normal meets only layers.
  [[nodiscard]] const Index3& bare_cell() const { return bare_cell_; }

 private:
  void lay_out(const Grid& grid, const IndexBox& cells, const std::vector<double>& faces);

  int normal_ = 2;
  std::optional<int> flat_;
  std::vector<Strip> strips_;
  IndexBox nodes_{};
  std::array<std::array<int, 2>, 3> anchors_{};
  Vec3 reach_{};
  Index3 bare_cell_{};
};

inline bool is_open(const Axis& axis, int side) { return axis.sides[side] == Boundary::pml; }

}  // namespace maxton::fdtd
