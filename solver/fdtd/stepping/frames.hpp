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

  /// The part of the frame that lies in some cells.
  [[nodiscard]] constexpr FrameLayout within(const IndexBox& cells) const {
    FrameLayout part = *this;
    for (int a = 0; a < 3; ++a) {
      const Range distances = cells[a].moved(-first[a]);
      part.points[a] = points[a] & Range{ceil_div(distances.begin, stride[a]),
                                         ceil_div(distances.end, stride[a])};
    }
    if (volume(part.points) == 0) part.points = {};
    return part;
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
    for (int a = 0; a < 3; ++a) cell[a] = layout.first[a] + point[a] * layout.stride[a];
    Real* vector = frame + layout.offset_of(point);
    sample<0>(cell, vector);
    sample<1>(cell, vector);
    sample<2>(cell, vector);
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
  MAXTON_INLINE void sample(const Index3& cell, Real* vector) const {
    constexpr int kNext = (kAxis + 1) % 3;
    constexpr int kLast = (kAxis + 2) % 3;
    if (layout.electric_unit != 0) {
      const Real sum = fields(cell, kAxis) + fields(next(cell, kNext), kAxis) +
                       fields(next(cell, kLast), kAxis) +
                       fields(next(next(cell, kNext), kLast), kAxis);
      vector[layout.stated[kAxis]] = mean_of_four(sum, layout.electric_unit);
    }
    if (layout.magnetic_unit != 0) {
      const Real sum = h_now_and_next<kAxis>(cell) + h_now_and_next<kAxis>(next(cell, kAxis));
      vector[layout.magnetic_offset() + layout.stated[kAxis]] =
          mean_of_four(sum, layout.magnetic_unit);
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
