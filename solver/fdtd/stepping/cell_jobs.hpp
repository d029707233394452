#pragma once

// Work on one cell that needs no tuning. Each back end runs these over a box with its own loop.

#include "solver/fdtd/stepping/lattice.hpp"
#include "solver/fdtd/stepping/state.hpp"

namespace maxton::fdtd {

#include "solver/fdtd/stepping/cell_physics.inl"

/// The derivative of a component along an axis, with no regard to the absorber.
template <class Real>
MAXTON_INLINE Slope<Real> plain_slope(const View3D<Real>& fields, const Lattice<Real>& lattice,
                                      const Index3& cell, int component, int axis) {
  Index3 ahead = cell;
  Index3 behind = cell;
  if (component < kMagnetic) {
    ++ahead[axis];
  } else {
    --behind[axis];
  }
  return {fields(ahead, component) - fields(behind, component),
          lattice.derivative(component, axis).scale[cell[axis]]};
}

/// Half a time step, in place: all of H, or all of E. Two passes of it are the plain Yee update.
template <class Real, int kField>
struct UpdateField {
  StateView<Real> state;
  Lattice<Real> lattice;
  Signals<Real> signals;

  MAXTON_INLINE void operator()(const Index3& cell) const {
    const std::array<Real, 3> updated = {component<0>(cell), component<1>(cell),
                                         component<2>(cell)};
    for (int axis = 0; axis < 3; ++axis) state.fields(cell, kField + axis) = updated[axis];
  }

 private:
  template <int kAxis>
  [[nodiscard]] MAXTON_INLINE Real component(const Index3& cell) const {
    constexpr int kOther = kField == kElectric ? kMagnetic : kElectric;
    constexpr int kNext = (kAxis + 1) % 3;
    constexpr int kLast = (kAxis + 2) % 3;
    const Slope<Real> plus = slope(cell, kOther + kLast, kNext);
    const Slope<Real> minus = slope(cell, kOther + kNext, kLast);
    Real value = state.fields(cell, kField + kAxis);
    if constexpr (kField == kElectric) {
      const Real* medium = lattice.media.at(cell);
      value = ampere(value, medium[keep_at(kAxis)], medium[gain_at(kAxis)], plus, minus);
    } else {
      value = faraday(value, plus, minus);
    }
    if (lattice.sites.entry_of(brick_of(cell)) != 0) {
      signals.visit(lattice.sites.at(cell)[(kField + kAxis) * kBrickWidth], value);
    }
    return value;
  }

  [[nodiscard]] MAXTON_INLINE Slope<Real> slope(const Index3& cell, int component, int axis) const {
    Slope<Real> slope = plain_slope(state.fields, lattice, cell, component, axis);
    const int index = cell[axis];
    if (lattice.slabs[axis].contains(index)) {
      const Derivative<Real>& derivative = lattice.derivative(component, axis);
      Index3 packed = cell;
      packed[axis] = lattice.slabs[axis].packed(index);
      slope.difference =
          absorb(slope.difference, state.memory[axis](packed, memory_of(component, axis)),
                 derivative.decay[index], derivative.gain[index]);
    }
    return slope;
  }
};

/// Fills a halo cell from the cell that it repeats.
template <class Real>
struct RepeatPeriod {
  View3D<Real> array;
  int axis;
  int period;

  MAXTON_INLINE void operator()(const Index3& cell) const {
    Index3 source = cell;
    for (int a = 0; a < 3; ++a) source[a] = a == axis ? wrap(cell[a], period) : cell[a];
    for (int c = 0; c < array.components; ++c) array(cell, c) = array(source, c);
  }
};

/// The cells of a snapshot, and the sizes of the stored E and H in SI.
struct FrameLayout {
  Index3 first{};
  Index3 stride{};
  Index3 count{};
  /// Zero leaves a field out.
  double electric_unit = 0;
  double magnetic_unit = 0;

  [[nodiscard]] constexpr IndexBox points() const {
    return {{{0, count[0]}, {0, count[1]}, {0, count[2]}}};
  }
  [[nodiscard]] constexpr std::int64_t values_per_field() const { return 3 * volume(points()); }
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
    Real* vector =
        frame +
        3 * ((std::int64_t{point[2]} * layout.count[1] + point[1]) * layout.count[0] + point[0]);
    sample<0>(cell, vector);
    sample<1>(cell, vector);
    sample<2>(cell, vector);
  }

 private:
  static MAXTON_INLINE Index3 next(Index3 cell, int axis) {
    ++cell[axis];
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
      vector[kAxis] = static_cast<Real>(layout.electric_unit / 4 * sum);
    }
    if (layout.magnetic_unit != 0) {
      const Real sum = h_now_and_next<kAxis>(cell) + h_now_and_next<kAxis>(next(cell, kAxis));
      vector[layout.magnetic_offset() + kAxis] = static_cast<Real>(layout.magnetic_unit / 4 * sum);
    }
  }

  /// The faces of the region's cells take no derivative inside the absorber.
  template <int kAxis>
  [[nodiscard]] MAXTON_INLINE Real h_now_and_next(const Index3& cell) const {
    constexpr int kNext = (kAxis + 1) % 3;
    constexpr int kLast = (kAxis + 2) % 3;
    const Real h = fields(cell, kMagnetic + kAxis);
    return h + faraday(h, plain_slope(fields, lattice, cell, kLast, kNext),
                       plain_slope(fields, lattice, cell, kNext, kLast));
  }
};

}  // namespace maxton::fdtd
