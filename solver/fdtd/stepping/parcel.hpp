#pragma once

#include "solver/fdtd/stepping/state.hpp"

namespace maxton::fdtd {

enum class Direction : std::uint8_t { pack, unpack };

/// A box of one part of the state, and its place in a buffer, where it lies as
/// [z][y][component][x].
struct Parcel {
  int part = 0;
  IndexBox cells{};
  std::int64_t offset = 0;

  [[nodiscard]] std::int64_t values() const {
    return volume(cells) * kStateParts[part % kRealParts].components;
  }

  /// Copies `length` cells along x, from `first` on.
  template <class Real>
  MAXTON_INLINE void copy(const PartViews<Real>& state, Real* buffer, Direction direction,
                          const Index3& first, int length) const {
    const View3D<Real>& stored = state[part];
    const std::int64_t width = cells[0].size();
    const std::int64_t row_pitch = width * stored.components;
    const View3D<Real> packed{buffer + offset, cells,     stored.components,
                              width,           row_pitch, row_pitch * cells[1].size()};
    for (int c = 0; c < stored.components; ++c) {
      const Real* from = direction == Direction::pack ? &stored(first, c) : &packed(first, c);
      Real* to = direction == Direction::pack ? &packed(first, c) : &stored(first, c);
      for (int i = 0; i < length; ++i) to[i] = from[i];
    }
  }
};

/// One value of the sparse state, and its place in a buffer.
struct Pick {
  std::int64_t stored;
  std::int64_t packed;
};

template <class Real>
struct CopyPicked {
  const Pick* picks;
  Real* state;
  Real* buffer;
  Direction direction;

  MAXTON_INLINE void operator()(const Index3& at) const {
    const auto [stored, packed] = picks[at[0]];
    if (direction == Direction::pack) {
      buffer[packed] = state[stored];
    } else {
      state[stored] = buffer[packed];
    }
  }
};

/// Some real parts in a buffer, followed by their imaginary parts, that cross a Bloch side.
struct PhaseTurn {
  std::int64_t offset;
  int count;
  double cosine;
  double sine;
};

/// Turns kValues values, at (which of such groups, which turn).
template <class Real, int kValues>
struct TurnPhase {
  const PhaseTurn* turns;
  Real* buffer;

  MAXTON_INLINE void operator()(const Index3& at) const {
    const PhaseTurn turn = turns[at[1]];
    const auto cosine = static_cast<Real>(turn.cosine);
    const auto sine = static_cast<Real>(turn.sine);
    Real* __restrict__ real = buffer + turn.offset;
    Real* __restrict__ imaginary = real + turn.count;
    const int end = lesser((at[0] + 1) * kValues, turn.count);
    for (int i = at[0] * kValues; i < end; ++i) {
      const Real before = real[i];
      real[i] = cosine * before - sine * imaginary[i];
      imaginary[i] = sine * before + cosine * imaginary[i];
    }
  }
};

}  // namespace maxton::fdtd
