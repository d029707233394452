#pragma once

// By reciprocity, what a box sends far off in some direction is its overlap with the plane wave
// that arrives from there. The waves here solve the stepped equations exactly, so the overlap does
// not depend on the box, and strong near fields cancel. H is in E's units.

#include <Eigen/Core>

#include "solver/fdtd/monitors/far/near_box.hpp"

namespace maxton::fdtd {

/// Values along one axis, from the first of NearBox::nodes() and the cell above it on.
struct LineWave {
  Eigen::VectorXcd nodes;
  Eigen::VectorXcd cells;

  [[nodiscard]] const Eigen::VectorXcd& of(bool staggered) const {
    return staggered ? cells : nodes;
  }
};

/// A wave along the layers that is 1 at the anchor, and its image in a wall. Its differences have
/// the wavenumber given.
LineWave wave_along(const Grid& grid, const NearBox& box, int axis, double wavenumber);

/// The directions at one angle from the normal, on one side of the layers.
struct Ring {
  /// 0 for the low one.
  int side = 1;
  double sine = 0;
  double cosine = 1;
};

/// How a wave that arrives from a ring varies along the normal.
struct Profile {
  /// E and H along the layers: the first at the nodes, the second in the cells. In an s wave E lies
  /// along the ring and H points away from the normal; in a p wave it is the other way round.
  LineWave level;
  /// Along the normal: H of an s wave, at the nodes; E of a p wave, in the cells.
  Eigen::VectorXcd upright;
};

/// What lies outside the box, at one frequency.
class Surroundings {
 public:
  /// What fills all beyond the layers on one side.
  struct HalfSpace {
    /// If not, it absorbs or is a wall, and no light gets far.
    bool is_clear = false;
    double index = 0;
    double permeability = 1;
  };

  Surroundings(const Media& media, const NearBox& box, double frequency);

  [[nodiscard]] const HalfSpace& half_space(int side) const { return half_spaces_[side]; }
  /// Whether layers are alike in all directions along them, and clear half-spaces in all.
  [[nodiscard]] bool is_isotropic() const { return is_isotropic_; }
  /// In a half-space, as differences see it.
  [[nodiscard]] double wavenumber(int side) const { return vacuum_ * half_spaces_[side].index; }
  /// Of the clear half-spaces; 0 if neither is.
  [[nodiscard]] double highest_wavenumber() const;
  /// The s and p waves of 1 V/m, with phase 0 on the plane through the origin. Their E lies along
  /// the ring, and towards a greater angle from the normal's high side.
  [[nodiscard]] std::array<Profile, 2> arriving(const Ring& ring) const;

 private:
  [[nodiscard]] Profile arriving(const Ring& ring, bool is_p) const;
  void find_half_space(int side);

  const Axis& axis_;
  const NearBox& box_;
  Range nodes_;
  double frequency_;
  /// The wavenumber there, as differences in time see it.
  double vacuum_;
  /// Along the layers: the permittivity at the nodes, and the permeability in the cells. Along the
  /// normal: one over the permeability at the nodes, and over the permittivity in the cells.
  LineWave level_;
  LineWave upright_inverse_;
  /// The lowest and highest node in a perfect conductor.
  std::optional<std::array<int, 2>> shorted_;
  std::array<HalfSpace, 2> half_spaces_;
  bool is_isotropic_ = true;
};

}  // namespace maxton::fdtd
