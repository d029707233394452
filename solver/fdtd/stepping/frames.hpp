#pragma once

#include "solver/fdtd/stepping/cell_jobs.hpp"

namespace maxton::fdtd {

/// The cells of a snapshot, and the sizes of the stored E and H in SI.
struct FrameLayout {
  Index3 first{};
  Index3 stride{};
  /// Point (i, j, k) is `stride` times (i, j, k) cells from the first.
  IndexBox points{};
  /// For each axis: which of the user's it is, and how far it is to a cell's other side.
  Index3 stated{};
  Index3 across{};
  /// Zero leaves a field out.
  double electric_unit = 0;
  double magnetic_unit = 0;
  /// Along each axis: the number of cells below its mirror plane, or zero, and that plane's kind.
  Index3 half{};
  std::array<Boundary, 3> mirror{};
  /// Along a mirrored axis some cells give two runs of points. `points` leaves out those between.
  IndexBox gap{};
  /// By component: what undoes the mean of two values a Bloch phase apart.
  std::array<double, kComponents> gain = {1, 1, 1, 1, 1, 1};

  /// The part of the frame that some cells give.
  [[nodiscard]] constexpr FrameLayout within(const IndexBox& cells) const {
    FrameLayout part = *this;
    for (int a = 0; a < 3; ++a) {
      const Range own = half[a] > 0 ? cells[a] & Range{0, half[a]} : cells[a];
      const Range direct = points_in(own, a);
      const Range images =
          half[a] > 0 ? points_in({2 * half[a] - own.end, 2 * half[a] - own.begin}, a) : Range{};
      part.points[a] = direct.empty() ? images : Range{direct.begin, direct.end + images.size()};
      if (!direct.empty() && !images.empty()) part.gap[a] = {direct.end, images.begin};
    }
    if (volume(part.points) == 0) part.points = part.gap = {};
    return part;
  }
  [[nodiscard]] constexpr Range points_in(const Range& cells, int axis) const {
    return points[axis] & Range{ceil_div(cells.begin - first[axis], stride[axis]),
                                ceil_div(cells.end - first[axis], stride[axis])};
  }
  /// On the whole grid.
  [[nodiscard]] constexpr int cell_of(int point, int axis) const {
    return first[axis] + (point + (point < gap[axis].begin ? 0 : gap[axis].size())) * stride[axis];
  }
  [[nodiscard]] constexpr std::int64_t values_per_field() const { return 3 * volume(points); }
  /// Where a point's vector lies in a field, whose points are in the order of the user's axes.
  [[nodiscard]] constexpr std::int64_t offset_of(const Index3& point) const {
    std::int64_t offset = 0;
    for (int a = 0; a < 3; ++a) {
      std::int64_t pitch = 3;
      for (int b = 0; b < 3; ++b) pitch *= stated[b] < stated[a] ? points[b].size() : 1;
      offset += pitch * (point[a] - points[a].begin);
    }
    return offset;
  }
  /// E comes first, then H.
  [[nodiscard]] constexpr std::int64_t magnetic_offset() const {
    return electric_unit != 0 ? values_per_field() : 0;
  }
  [[nodiscard]] constexpr std::int64_t values() const {
    return magnetic_offset() + (magnetic_unit != 0 ? values_per_field() : 0);
  }
};

/// Brings E and H to a cell's centre, and H to E's time.
template <class Real>
struct SampleFrame {
  View3D<Real> fields;
  Lattice<Real> lattice;
  FrameLayout layout;
  Real* frame;

  MAXTON_INLINE void operator()(const Index3& point) const {
    Index3 cell;
    std::array<double, kComponents> gain = layout.gain;
    for (int a = 0; a < 3; ++a) {
      cell[a] = layout.cell_of(point[a], a);
      if (layout.half[a] == 0 || cell[a] < layout.half[a]) continue;
      cell[a] = 2 * layout.half[a] - 1 - cell[a];
      for (int c = 0; c < kComponents; ++c)
        gain[c] *= is_odd_about(layout.mirror[a], c, a) ? -1 : 1;
    }
    Real* vector = frame + layout.offset_of(point);
    sample<0>(cell, gain, vector);
    sample<1>(cell, gain, vector);
    sample<2>(cell, gain, vector);
  }

 private:
  /// Adding zero turns -0 into 0. Which of them a field holds can depend on the tiles.
  static MAXTON_INLINE Real mean_of_four(Real sum, double unit) {
    return static_cast<Real>(unit / 4 * sum + 0.0);
  }

  [[nodiscard]] MAXTON_INLINE Index3 next(Index3 cell, int axis) const {
    cell[axis] += layout.across[axis];
    return cell;
  }

  template <int kAxis>
  MAXTON_INLINE void sample(const Index3& cell, const std::array<double, kComponents>& gain,
                            Real* vector) const {
    constexpr int kNext = (kAxis + 1) % 3;
    constexpr int kLast = (kAxis + 2) % 3;
    if (layout.electric_unit != 0) {
      const Real sum = fields(cell, kAxis) + fields(next(cell, kNext), kAxis) +
                       fields(next(cell, kLast), kAxis) +
                       fields(next(next(cell, kNext), kLast), kAxis);
      vector[layout.stated[kAxis]] = mean_of_four(sum, layout.electric_unit * gain[kAxis]);
    }
    if (layout.magnetic_unit != 0) {
      const Real sum = h_now_and_next<kAxis>(cell) + h_now_and_next<kAxis>(next(cell, kAxis));
      vector[layout.magnetic_offset() + layout.stated[kAxis]] =
          mean_of_four(sum, layout.magnetic_unit * gain[kMagnetic + kAxis]);
    }
  }

  /// The faces of the region's cells take no derivative inside the absorber.
  template <int kAxis>
  [[nodiscard]] MAXTON_INLINE Real h_now_and_next(const Index3& cell) const {
    const Real h = fields(cell, kMagnetic + kAxis);
    return h + next_h<kAxis>(fields, lattice, cell);
  }
};

}  // namespace maxton::fdtd
