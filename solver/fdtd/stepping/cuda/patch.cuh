#pragma once

#include "solver/core/arithmetic.hpp"
#include "solver/fdtd/stepping/cuda/tile.hpp"

#define MAXTON_DEVICE __device__ __forceinline__

namespace maxton::fdtd::gpu {

/// Calls `body(0)` to `body(kCount - 1)` with no loop left, so that arrays stay in registers.
template <int kCount, class Body>
MAXTON_DEVICE void unrolled(const Body& body) {
#pragma unroll
  for (int i = 0; i < kCount; ++i) body(i);
}

/// Neighbours along x that move in one load or store.
template <class Real, int kColumns>
struct alignas(sizeof(Real) * kColumns) PatchRow {
  std::array<Real, kColumns> cells;
};

/// One quantity on a thread's cells of one plane. It computes like a number.
template <class Real, int kColumns, int kRows>
struct Patch {
  using Row = PatchRow<Real, kColumns>;
  std::array<Row, kRows> rows;

  template <class Value>
  static MAXTON_DEVICE Patch of(const Value& value_at) {
    Patch patch;
    unrolled<kRows>([&](int row) {
      unrolled<kColumns>(
          [&](int column) { patch.rows[row].cells[column] = value_at(row, column); });
    });
    return patch;
  }
  static MAXTON_DEVICE Patch filled(Real value) {
    return of([&](int /*row*/, int /*column*/) { return value; });
  }

  MAXTON_DEVICE Real operator()(int row, int column) const { return rows[row].cells[column]; }

  friend MAXTON_DEVICE Patch operator+(const Patch& a, const Patch& b) {
    return of([&](int r, int c) { return a(r, c) + b(r, c); });
  }
  friend MAXTON_DEVICE Patch operator-(const Patch& a, const Patch& b) {
    return of([&](int r, int c) { return a(r, c) - b(r, c); });
  }
  friend MAXTON_DEVICE Patch operator*(const Patch& a, const Patch& b) {
    return of([&](int r, int c) { return a(r, c) * b(r, c); });
  }
  friend MAXTON_DEVICE Patch MulAdd(const Patch& a, const Patch& b, const Patch& addend) {
    return of([&](int r, int c) { return maxton::MulAdd(a(r, c), b(r, c), addend(r, c)); });
  }
  friend MAXTON_DEVICE Patch NegMulAdd(const Patch& a, const Patch& b, const Patch& addend) {
    return of([&](int r, int c) { return maxton::NegMulAdd(a(r, c), b(r, c), addend(r, c)); });
  }

  // The values one cell away. Along x they come from the next lane, and along y from the row that
  // the next warp has left in shared memory.

  [[nodiscard]] MAXTON_DEVICE Patch east() const {
    return of([&](int r, int c) {
      return c + 1 < kColumns ? (*this)(r, c + 1) : __shfl_down_sync(~0U, (*this)(r, 0), 1);
    });
  }
  [[nodiscard]] MAXTON_DEVICE Patch west() const {
    return of([&](int r, int c) {
      return c > 0 ? (*this)(r, c - 1) : __shfl_up_sync(~0U, (*this)(r, kColumns - 1), 1);
    });
  }
  [[nodiscard]] MAXTON_DEVICE Patch north(Row beyond) const {
    return of([&](int r, int c) { return r + 1 < kRows ? (*this)(r + 1, c) : beyond.cells[c]; });
  }
  [[nodiscard]] MAXTON_DEVICE Patch south(Row beyond) const {
    return of([&](int r, int c) { return r > 0 ? (*this)(r - 1, c) : beyond.cells[c]; });
  }
};

}  // namespace maxton::fdtd::gpu
