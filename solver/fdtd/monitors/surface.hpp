#pragma once

// The flux that the Yee update conserves exactly. Weigh each value's energy by the share of its
// cell that lies in a box: the total changes only through pairs of tangential E and H, half a cell
// apart, whose shares differ.

#include "solver/fdtd/monitors/spectral_monitor.hpp"

namespace maxton::fdtd {

/// What a box takes up along one axis.
struct Cover {
  /// Each node's or cell's width in the box.
  struct Widths {
    Range indices;
    std::vector<double> widths;
  };
  /// A node, a cell beside it, and how much the share falls from the lower to the higher.
  struct Crossing {
    int node = 0;
    int cell = 0;
    double weight = 0;
  };

  Widths nodes;
  Widths cells;
  std::vector<Crossing> crossings;

  /// Between two positions, cut down to the region or to one period.
  static Cover between(const Axis& axis, double low, double high);
  /// Some cells and one more on each side, but not the outermost nodes. Each face is then a single
  /// crossing, and none of its values lies in or on the given cells.
  static Cover round(const Axis& axis, Range cells);
  static std::array<Cover, 3> round(const Grid& grid, const IndexBox& cells);
  /// A plane across the axis, for the flux along it.
  static Cover plane(const Axis& axis, double position);
};

/// A component of E on a plane, and the component of H across it on the next.
struct Strip {
  Patch electric;
  Patch magnetic;
  /// A pair stands for the product of these, which is an area with a sign.
  std::array<std::vector<double>, 3> weights;

  /// ½ Re Σ E H* area.
  [[nodiscard]] double power(const PatchValues& e, const PatchValues& h) const;
};

/// All strips of the surface of a box, for the flux out of it.
std::vector<Strip> strips_of(const std::array<Cover, 3>& box);

/// E and then H of each.
std::vector<Patch> patches_of(const std::vector<Strip>& strips);

/// For a monitor whose patches start with those.
double flux_through(const std::vector<Strip>& strips, const Phasors& at);

}  // namespace maxton::fdtd
