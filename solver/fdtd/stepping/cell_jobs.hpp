#pragma once

// Work on one cell that needs no tuning. Each back end runs these over a box with its own loop.

#include "solver/fdtd/stepping/lattice.hpp"
#include "solver/fdtd/stepping/state.hpp"

namespace maxton::fdtd {

#include "solver/fdtd/stepping/cell_physics.inl"

/// The two derivatives in one component of a curl.
template <class Real>
struct Curl {
  Slope<Real> plus;
  Slope<Real> minus;
};

/// Component kAxis of the curl of kField, with no regard to the absorber. `values` points at the
/// cell's first component.
template <int kField, int kAxis, class Real>
MAXTON_INLINE Curl<Real> plain_curl(const View3D<Real>& fields, const Lattice<Real>& lattice,
                                    const Index3& cell, const Real* values) {
  const auto slope = [&](int component, int axis) {
    const Real* here = values + (kField + component) * fields.pitch;
    const Real difference = kField == kElectric ? here[fields.stride(axis)] - *here
                                                : *here - here[-fields.stride(axis)];
    return Slope<Real>{difference, lattice.derivative(kField, axis).scale[cell[axis]]};
  };
  return {slope((kAxis + 2) % 3, (kAxis + 1) % 3), slope((kAxis + 1) % 3, (kAxis + 2) % 3)};
}

/// Half a time step, in place: all of H, or all of E. Two passes of it are the plain Yee update.
template <class Real, int kField>
struct UpdateField {
  StateView<Real> state;
  Lattice<Real> lattice;
  Signals<Real> signals;

  MAXTON_INLINE void operator()(const Index3& cell) const {
    const View3D<Real>& fields = state.fields;
    Real* values = &fields(cell);
    const int sites = lattice.sites.entry_of(brick_of(cell));
    const Real* medium = kField == kElectric ? lattice.media.at(cell) : nullptr;
    std::array<Real, 3> field;
    for (int a = 0; a < 3; ++a) field[a] = values[(kField + a) * fields.pitch];
    std::array<Curl<Real>, 3> curl = {plain_curl<kOther, 0>(fields, lattice, cell, values),
                                      plain_curl<kOther, 1>(fields, lattice, cell, values),
                                      plain_curl<kOther, 2>(fields, lattice, cell, values)};
    absorb_along<0>(cell, curl);
    absorb_along<1>(cell, curl);
    absorb_along<2>(cell, curl);
    for (int a = 0; a < 3; ++a) {
      field[a] = kField == kElectric ? ampere(field[a], medium[keep_at(a)], medium[gain_at(a)],
                                              curl[a].plus, curl[a].minus)
                                     : faraday(field[a], curl[a].plus, curl[a].minus);
    }
    for (int a = 0; a < 3 && sites != 0; ++a) {
      signals.visit(lattice.sites.at(cell)[(kField + a) * kBrickWidth], field[a]);
    }
    for (int a = 0; a < 3; ++a) values[(kField + a) * fields.pitch] = field[a];
  }

 private:
  static constexpr int kOther = kField == kElectric ? kMagnetic : kElectric;

  template <int kAxis>
  MAXTON_INLINE void absorb_along(const Index3& cell, std::array<Curl<Real>, 3>& curl) const {
    constexpr int kNext = (kAxis + 1) % 3;
    constexpr int kLast = (kAxis + 2) % 3;
    const int index = cell[kAxis];
    if (!lattice.slabs[kAxis].contains(index)) return;
    Index3 packed = cell;
    packed[kAxis] = lattice.slabs[kAxis].packed(index);
    Real& stored_next = state.memory[kAxis](packed, memory_of(kOther + kNext, kAxis));
    Real& stored_last = state.memory[kAxis](packed, memory_of(kOther + kLast, kAxis));
    // Copies, so that the second load need not wait for the first store.
    Real of_next = stored_next;
    Real of_last = stored_last;
    const Real decay = lattice.derivative(kOther, kAxis).decay[index];
    const Real gain = lattice.derivative(kOther, kAxis).gain[index];
    curl[kLast].plus.difference = absorb(curl[kLast].plus.difference, of_next, decay, gain);
    curl[kNext].minus.difference = absorb(curl[kNext].minus.difference, of_last, decay, gain);
    stored_next = of_next;
    stored_last = of_last;
  }
};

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
    const auto [plus, minus] = plain_curl<kElectric, kAxis>(fields, lattice, cell, &fields(cell));
    return h + faraday(h, plus, minus);
  }
};

}  // namespace maxton::fdtd
