#pragma once

#include <cuda_pipeline_primitives.h>

#include "solver/fdtd/stepping/cuda/patch.cuh"
#include "solver/fdtd/stepping/cuda/sweep.hpp"

namespace maxton::fdtd::gpu {

/// Where one thread's patch lies in a tile's window, and its traffic with global memory.
///
/// Values are ordered into the thread's own slots in shared memory, and taken from there a plane
/// later, so that they hold no registers while they travel. A cell that the tile does not need gets
/// the nearest one that it does, and a cell beyond a wall so gets the layer of zeros.
template <class Real, int kColumns, int kRows>
class Window {
 public:
  using Values = Patch<Real, kColumns, kRows>;
  using Row = typename Values::Row;

  /// `slots` has room for a Row of each slot, row and thread.
  MAXTON_DEVICE Window(const Sweep<Real>& sweep, const Tile& tile, void* slots)
      : sweep_(sweep),
        slots_(static_cast<Row*>(slots) + threadIdx.y * kLanes + threadIdx.x),
        x_(tile.owned[0].begin - kRimAlongX + static_cast<int>(threadIdx.x) * kColumns),
        y_(tile.owned[1].begin - kSweepDepth + static_cast<int>(threadIdx.y) * kRows),
        rows_(tile.owned[1].grown(kSweepDepth) & sweep.from.fields.box[1]),
        planes_(tile.owned[2].grown(kSweepDepth) & sweep.from.fields.box[2]),
        owned_planes_(tile.owned[2]) {
    const View3D<Real>& fields = sweep.from.fields;
    const Range stored = fields.box[0];
    const Range wanted = tile.owned[0].grown(kRimAlongX) & Range{stored.begin, stored.end + 1};
    near_x_ = wanted.clamp(x_) & -kColumns;
    // The zeros after a row are stored before it.
    stored_x_ = near_x_ < stored.end ? near_x_ : stored.begin;
    unrolled<kRows>([&](int row) {
      const int y = rows_.clamp(y_ + row);
      field_offsets_[row] = in_bytes(fields.offset_in_plane(stored_x_, y));
      unrolled<3>([&](int axis) {
        memory_offsets_[axis][row] = in_bytes(sweep.from.memory[axis].offset_in_plane(
            memory_index(axis, 0, stored_x_) & -kColumns, memory_index(axis, 1, y)));
      });
      const bool owned = tile.owned[0].contains(x_) && tile.owned[1].contains(y_ + row);
      owned_rows_ |= owned ? 1U << row : 0U;
    });
  }

  [[nodiscard]] MAXTON_DEVICE Values take(int slot) const {
    Values values;
    unrolled<kRows>([&](int row) { values.rows[row] = *place(slot, row); });
    return values;
  }

  MAXTON_DEVICE void order_field(int slot, int component, int z) const {
    const View3D<Real>& fields = sweep_.from.fields;
    order(slot, fields.plane(planes_.clamp(z)) + component * fields.pitch, field_offsets_);
  }

  /// Outside the absorber this gets some other cell's memory, which a decay of zero wipes out.
  MAXTON_DEVICE void order_memory(int slot, int axis, int which, int z) const {
    const View3D<Real>& memory = sweep_.from.memory[axis];
    order(slot, memory.plane(memory_index(axis, 2, planes_.clamp(z))) + which * memory.pitch,
          memory_offsets_[axis]);
  }

  /// Orders the entries of a plane's medium bricks.
  MAXTON_DEVICE void order_entries(int slot, int z) const {
    const BrickView<Real>& media = sweep_.lattice.media;
    unrolled<kRows>([&](int row) {
      __pipeline_memcpy_async(place(slot, row),
                              media.table + media.place_of(brick_of(cell(row, z))),
                              sizeof(std::int32_t));
    });
  }

  /// Points order_medium at the plane whose entries have arrived.
  MAXTON_DEVICE void take_entries(int slot, int z) {
    const BrickView<Real>& media = sweep_.lattice.media;
    unrolled<kRows>([&](int row) {
      const int entry = *reinterpret_cast<const std::int32_t*>(place(slot, row));
      media_[row] = media.values_of(entry) + offset_in_brick(cell(row, z));
    });
  }

  MAXTON_DEVICE void order_medium(int slot, int offset) const {
    unrolled<kRows>([&](int row) {
      __pipeline_memcpy_async(place(slot, row), media_[row] + offset, sizeof(Row));
    });
  }

  MAXTON_DEVICE void store_field(int component, int z, const Values& values) const {
    const View3D<Real>& fields = sweep_.to.fields;
    store(values, fields.plane(z) + component * fields.pitch, field_offsets_, owned_rows(z));
  }

  MAXTON_DEVICE void store_memory(int axis, int which, int z, const Values& values) const {
    unsigned rows = 0;
    unrolled<kRows>([&](int row) {
      const int index = axis == 0 ? x_ : axis == 1 ? y_ + row : z;
      rows |= sweep_.lattice.slabs[axis].contains(index) ? 1U << row : 0U;
    });
    const View3D<Real>& memory = sweep_.to.memory[axis];
    store(values, memory.plane(memory_index(axis, 2, z)) + which * memory.pitch,
          memory_offsets_[axis], owned_rows(z) & rows);
  }

  /// A table by x or by y, spread over the patch.
  [[nodiscard]] MAXTON_DEVICE Values spread(int axis, const Real* table) const {
    return Values::of([&](int row, int column) {
      return __ldg(table + (axis == 0 ? near_x_ + column : rows_.clamp(y_ + row)));
    });
  }

  MAXTON_DEVICE void visit_sites(int component, int step, int z, Values& values) const {
    Values copy = values;
    visit_patch(sweep_, copy, component, step, {stored_x_, y_, z}, rows_, owned_rows(z));
    values = copy;
  }

 private:
  /// For each row, in bytes from a plane's start: the cheapest form to make an address from.
  using Offsets = std::array<std::uint32_t, kRows>;

  static MAXTON_DEVICE std::uint32_t in_bytes(std::int64_t values) { return values * sizeof(Real); }

  [[nodiscard]] MAXTON_DEVICE Row* place(int slot, int row) const {
    return slots_ + (slot * kRows + row) * kTileThreads;
  }
  [[nodiscard]] MAXTON_DEVICE Index3 cell(int row, int z) const {
    return {stored_x_, rows_.clamp(y_ + row), planes_.clamp(z)};
  }
  [[nodiscard]] MAXTON_DEVICE unsigned owned_rows(int z) const {
    return owned_planes_.contains(z) ? owned_rows_ : 0;
  }

  /// An index along `axis`, in the array that holds the memory of one absorber.
  [[nodiscard]] MAXTON_DEVICE int memory_index(int absorber, int axis, int index) const {
    const int packed = axis == absorber ? sweep_.lattice.slabs[axis].packed(index) : index;
    return sweep_.from.memory[absorber].box[axis].clamp(packed);
  }

  MAXTON_DEVICE void order(int slot, const Real* plane, const Offsets& offsets) const {
    unrolled<kRows>([&](int row) {
      __pipeline_memcpy_async(place(slot, row), reinterpret_cast<const char*>(plane) + offsets[row],
                              sizeof(Row));
    });
  }

  /// Results are not read again in this sweep, so they are streamed, leaving the cache to the rims.
  static MAXTON_DEVICE void store(const Values& values, Real* plane, const Offsets& offsets,
                                  unsigned rows) {
    using Word = std::conditional_t<kColumns == 2, float2, Real>;
    unrolled<kRows>([&](int row) {
      auto* address = reinterpret_cast<Word*>(reinterpret_cast<char*>(plane) + offsets[row]);
      if ((rows >> row & 1) != 0) __stcs(address, std::bit_cast<Word>(values.rows[row]));
    });
  }

  /// Few planes have sites, so this stays out of the march's code.
  static __device__ __noinline__ void visit_patch(const Sweep<Real>& sweep, Values& values,
                                                  int component, int step, Index3 corner,
                                                  Range rows, unsigned owned_rows) {
    const Signals<Real> signals = sweep.signals.after(step);
    const BrickView<Site>& sites = sweep.lattice.sites;
#pragma unroll 1
    for (int row = 0; row < kRows; ++row) {
      const Index3 cell = {corner[0], rows.clamp(corner[1] + row), corner[2]};
      if (sites.entry_of(brick_of(cell)) == 0) continue;
      for (int column = 0; column < kColumns; ++column) {
        signals.visit(sites.at(cell)[component * kBrickWidth + column],
                      values.rows[row].cells[column], (owned_rows >> row & 1) != 0);
      }
    }
  }

  const Sweep<Real>& sweep_;
  Row* slots_;
  int x_;
  int y_;
  /// The rows and planes that the tile needs.
  Range rows_;
  Range planes_;
  Range owned_planes_;
  unsigned owned_rows_ = 0;
  int near_x_;
  int stored_x_;
  Offsets field_offsets_;
  std::array<Offsets, 3> memory_offsets_;
  std::array<const Real*, kRows> media_{};
};

}  // namespace maxton::fdtd::gpu
