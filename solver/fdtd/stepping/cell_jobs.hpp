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

/// The gains of a cell's faces.
template <class Real>
MAXTON_INLINE std::array<Real, 3> face_gains(const Lattice<Real>& lattice, const Index3& cell) {
  if (lattice.faces.table == nullptr) return {1, 1, 1};
  const Real* gains = lattice.faces.at(cell);
  return {gains[gain_at(0)], gains[gain_at(1)], gains[gain_at(2)]};
}

/// H half a step after E, outside the absorber.
template <int kAxis, class Real>
MAXTON_INLINE Real next_h(const View3D<Real>& fields, const Lattice<Real>& lattice,
                          const Index3& cell) {
  const auto [plus, minus] = plain_curl<kElectric, kAxis>(fields, lattice, cell, &fields(cell));
  const Real h =
      faraday(fields(cell, kMagnetic + kAxis), face_gains(lattice, cell)[kAxis], plus, minus);
  if (lattice.sites.entry_of(brick_of(cell)) == 0) return h;
  const int column = lattice.sites.at(cell)[(kMagnetic + kAxis) * kBrickWidth].drive;
  return column == Site::kNone ? h : h + lattice.upcoming_drive[column];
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
    const auto gains = kField == kElectric ? std::array<Real, 3>{} : face_gains(lattice, cell);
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
                                     : faraday(field[a], gains[a], curl[a].plus, curl[a].minus);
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

/// Copies a cell's fields and absorber memories from one state to another of the same layout.
template <class Real>
struct CopyCell {
  StateView<Real> from;
  StateView<Real> to;
  std::array<Slabs, 3> slabs;

  MAXTON_INLINE void operator()(const Index3& cell) const {
    std::array<Real, kComponents> values;
    for (int c = 0; c < kComponents; ++c) values[c] = from.fields(cell, c);
    for (int c = 0; c < kComponents; ++c) to.fields(cell, c) = values[c];
    for (int axis = 0; axis < 3; ++axis) {
      if (!slabs[axis].contains(cell[axis])) continue;
      Index3 packed = cell;
      packed[axis] = slabs[axis].packed(cell[axis]);
      for (int m = 0; m < kMemoriesPerAxis; ++m)
        to.memory[axis](packed, m) = from.memory[axis](packed, m);
    }
  }
};

}  // namespace maxton::fdtd
