#pragma once

// The Yee grid. Cell (i, j, k) holds Ex at (i + ½, j, k), Hx at (i, j + ½, k + ½), and the other
// components by rotation. E is known at whole time steps, H at half steps.

#include <memory>
#include <vector>

#include "solver/core/index_box.hpp"
#include "solver/fdtd/scene.hpp"

namespace maxton::fdtd {

/// Components are numbered Ex, Ey, Ez, Hx, Hy, Hz.
inline constexpr int kElectric = 0;
inline constexpr int kMagnetic = 3;
inline constexpr int kComponents = 6;

/// Whether a component lies between the nodes of an axis, not on them.
constexpr bool is_staggered(int component, int axis) {
  return (component % 3 == axis) == (component < kMagnetic);
}

/// Normal E and tangential H are even about a PEC wall, and odd about a PMC wall.
constexpr bool is_odd_about(Boundary wall, int component, int axis) {
  return is_staggered(component, axis) == (wall == Boundary::pmc);
}

/// The share of a cell within which two positions count as one.
inline constexpr double kSnapTolerance = 1e-6;

struct Axis {
  /// With the absorbers.
  int cells = 0;
  /// The cells between the absorbers.
  Range region;
  /// Where the region starts.
  double low = 0;
  /// The width of the narrowest cell.
  double finest = 0;
  std::array<Boundary, 2> sides{};
  /// Which of the user's axes this is: see orientation.hpp.
  int stated = 0;
  /// The fields one period further on are these times exp(i phase).
  double phase = 0;
  /// The region's nodes, both ends included; null if its cells are all equal.
  std::shared_ptr<const std::vector<double>> nodes{};

  // Past the region, cells repeat across a periodic side, are mirrored in a wall, and keep the
  // last one's width in an absorber.
  [[nodiscard]] double position(double index) const {
    return is_uniform() ? low + (index - region.begin) * finest : graded_position(index);
  }
  [[nodiscard]] double index_at(double position) const {
    return is_uniform() ? region.begin + (position - low) / finest : graded_index_at(position);
  }
  [[nodiscard]] double width(int cell) const { return is_uniform() ? finest : graded_width(cell); }
  /// Of the cell that holds a position.
  [[nodiscard]] double width_at(double position) const;
  /// Of the widest cell that an interval overlaps within the region.
  [[nodiscard]] double widest_within(double from, double to) const;
  [[nodiscard]] double widest() const { return widest_within(low, high()); }
  [[nodiscard]] bool is_uniform() const { return !nodes; }
  [[nodiscard]] double high() const { return position(region.end); }
  [[nodiscard]] bool periodic() const { return sides[0] == Boundary::periodic; }
  /// Along a single periodic cell the fields go exactly as exp(i wavenumber() x).
  [[nodiscard]] bool single() const { return periodic() && cells == 1; }
  /// Nothing varies along such an axis, so it costs nothing.
  [[nodiscard]] bool flat() const { return single() && phase == 0; }
  /// The Bloch wavenumber, in rad/m.
  [[nodiscard]] double wavenumber() const { return phase / (high() - low); }
  /// The stepping divides a difference by the width times this. It is 1, except that it makes the
  /// derivative along a single cell exact.
  [[nodiscard]] double difference_factor() const;
  [[nodiscard]] bool holds(double position) const;
  /// Midway between two, it takes the one that lies further from `origin`, to keep symmetry.
  [[nodiscard]] double nearest_node(double position, double origin) const;
  /// The indices whose fields can be other than zero. A PMC wall has a live node of its own.
  [[nodiscard]] Range live() const { return {0, cells + (sides[1] == Boundary::pmc ? 1 : 0)}; }
  /// The width that a node stands for: half a cell on a PMC wall.
  [[nodiscard]] double node_width(int node) const;
  /// Whether a node lies on or behind a wall that holds tangential E at zero.
  [[nodiscard]] bool is_shorted(int node) const;

 private:
  [[nodiscard]] double graded_position(double index) const;
  [[nodiscard]] double graded_index_at(double position) const;
  [[nodiscard]] double graded_width(int cell) const;
};

struct Grid {
  std::array<Axis, 3> axes;
  double time_step = 0;

  [[nodiscard]] IndexBox live() const { return {axes[0].live(), axes[1].live(), axes[2].live()}; }
  [[nodiscard]] std::int64_t cells() const {
    return std::int64_t{axes[0].cells} * axes[1].cells * axes[2].cells;
  }
  /// With a Bloch phase the fields have an imaginary part too.
  [[nodiscard]] bool is_complex() const {
    return std::ranges::any_of(axes, [](const Axis& axis) { return axis.phase != 0; });
  }
  [[nodiscard]] double finest_spacing() const;
  /// Axes of a single cell aside.
  [[nodiscard]] double coarsest_spacing() const;
  /// The axes in the user's order.
  [[nodiscard]] std::array<Axis, 3> stated_axes() const;
  /// Maps an index beyond a periodic side to the cell that it repeats.
  [[nodiscard]] Index3 wrapped(Index3 cell) const;
  [[nodiscard]] Vec3 position(const Index3& cell, int component) const;
  /// The number of steps that covers a time.
  [[nodiscard]] std::int64_t steps_for(double seconds) const;
};

/// The time step as a share of the largest stable one.
inline constexpr double kCourant = 0.99;

/// Throws SceneError if the grid would be past the limits on its size.
Grid make_grid(const Scene& scene, double courant = kCourant);

/// A line for the user.
std::string describe(const Grid& grid);

/// The material of the highest refractive index, perfect conductors aside.
const Material& densest_material(const Scene& scene);

/// The shortest wavelength of the band, in the densest material.
double shortest_wavelength(const Scene& scene);

/// For equal cells, at 20 a wavelength if no other resolution is given.
double uniform_spacing(const Scene& scene, std::optional<double> resolution);

}  // namespace maxton::fdtd
