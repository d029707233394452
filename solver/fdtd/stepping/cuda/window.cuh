#pragma once

#include "solver/fdtd/stepping/cuda/patch.cuh"
#include "solver/fdtd/stepping/cuda/sweep.hpp"

namespace maxton::fdtd::gpu {

/// Where one thread's patch lies in a tile's window, and its traffic with global memory.
///
/// Loads are never skipped. A cell that the tile does not need reads the nearest one that it does,
/// and a cell beyond a wall so reads the layer of zeros.
template <class Real, int kColumns, int kRows>
class Window {
 public:
  using Values = Patch<Real, kColumns, kRows>;
  using Row = typename Values::Row;

  MAXTON_DEVICE Window(const Sweep<Real>& sweep, const Tile& tile)
      : sweep_(sweep),
        tile_(tile),
        x_(tile.owned[0].begin - kRimAlongX + static_cast<int>(threadIdx.x) * kColumns),
        y_(tile.owned[1].begin - kSweepDepth + static_cast<int>(threadIdx.y) * kRows),
        planes_(needed(2)) {
    const View3D<Real>& fields = sweep.from.fields;
    const Range wanted = tile.owned[0].grown(kRimAlongX);
    near_x_ = round_down((wanted & Range{fields.box[0].begin, fields.box[0].end + 1}).clamp(x_),
                         kColumns);
    // The zeros after a row are stored before the next.
    stored_x_ = near_x_ < fields.box[0].end ? near_x_ : fields.box[0].begin;
    unrolled<kRows>([&](int row) {
      offsets_[row] = static_cast<int>(fields.offset_in_plane(stored_x_, near_y(row)));
      const bool owned = tile.owned[0].contains(x_) && tile.owned[1].contains(y_ + row);
      owned_rows_ |= owned ? 1U << row : 0U;
    });
  }

  [[nodiscard]] MAXTON_DEVICE Values load(int component, int z) const {
    const View3D<Real>& fields = sweep_.from.fields;
    const Real* plane = fields.plane(planes_.clamp(z)) + component * fields.pitch;
    return gather([&](int row) { return plane + offsets_[row]; });
  }

  MAXTON_DEVICE void store(int component, int z, const Values& values) const {
    if (!tile_.owned[2].contains(z)) return;
    const View3D<Real>& fields = sweep_.to.fields;
    Real* plane = fields.plane(z) + component * fields.pitch;
    unrolled<kRows>([&](int row) {
      if (owns(row)) write(plane + offsets_[row], values.rows[row]);
    });
  }

  /// Outside the absorber this reads some other cell's memory, which a decay of zero wipes out.
  template <int kAxis>
  [[nodiscard]] MAXTON_DEVICE Values load_memory(int which, int z) const {
    const View3D<Real>& memory = sweep_.from.memory[kAxis];
    const Real* plane = memory_plane<kAxis>(memory, which, planes_.clamp(z));
    return gather([&](int row) { return plane + memory_offset<kAxis>(row); });
  }

  template <int kAxis>
  MAXTON_DEVICE void store_memory(int which, int z, const Values& values) const {
    if (!tile_.owned[2].contains(z)) return;
    Real* plane = memory_plane<kAxis>(sweep_.to.memory[kAxis], which, z);
    unrolled<kRows>([&](int row) {
      const int index = Index3{x_, y_ + row, z}[kAxis];
      if (owns(row) && sweep_.lattice.slabs[kAxis].contains(index)) {
        write(plane + memory_offset<kAxis>(row), values.rows[row]);
      }
    });
  }

  /// A table by x or by y, spread over the patch.
  template <int kAxis>
  [[nodiscard]] MAXTON_DEVICE Values spread(const Real* table) const {
    return Values::of([&](int row, int column) {
      return __ldg(table + (kAxis == 0 ? near_x_ + column : near_y(row)));
    });
  }

  /// One of the values that a medium brick holds for each cell.
  [[nodiscard]] MAXTON_DEVICE Values medium(int which, int z) const {
    const BrickView<Real>& media = sweep_.lattice.media;
    Values values;
    unrolled<kRows>([&](int row) {
      const Index3 cell = {stored_x_, near_y(row), planes_.clamp(z)};
      const Real* brick = media.values_of(__ldg(media.table + media.place_of(brick_of(cell))));
      values.rows[row] = std::bit_cast<Row>(
          __ldg(reinterpret_cast<const Word*>(brick + offset_in_brick(cell) + which)));
    });
    return values;
  }

  MAXTON_DEVICE void visit_sites(int component, int step, int z, Values& values) const {
    if (!tile_.planes_with_sites.contains(z)) return;
    // This is rare, so it goes through a copy in local memory to keep the code short.
    Values copy = values;
#pragma unroll 1
    for (int i = 0; i < kRows * kColumns; ++i) {
      const int row = i / kColumns;
      const int column = i % kColumns;
      const Site* sites = sweep_.lattice.sites.at({stored_x_ + column, near_y(row), z});
      sweep_.signals.after(step).visit(sites[component * kBrickWidth], copy.rows[row].cells[column],
                                       owns(row) && tile_.owned[2].contains(z));
    }
    values = copy;
  }

 private:
  /// The type that the cache-control intrinsics move a row as.
  using Word = std::conditional_t<kColumns == 2, float2, Real>;
  static_assert(sizeof(Word) == sizeof(Row));

  template <class AddressOfRow>
  static MAXTON_DEVICE Values gather(const AddressOfRow& address_of) {
    Values values;
    unrolled<kRows>([&](int row) {
      values.rows[row] = std::bit_cast<Row>(__ldcg(reinterpret_cast<const Word*>(address_of(row))));
    });
    return values;
  }

  /// Results are not read again in this sweep, and so leave the cache to the rims.
  static MAXTON_DEVICE void write(Real* address, Row row) {
    __stcs(reinterpret_cast<Word*>(address), std::bit_cast<Word>(row));
  }

  [[nodiscard]] MAXTON_DEVICE Range needed(int axis) const {
    return tile_.owned[axis].grown(kSweepDepth) & sweep_.from.fields.box[axis];
  }
  [[nodiscard]] MAXTON_DEVICE int near_y(int row) const { return needed(1).clamp(y_ + row); }
  [[nodiscard]] MAXTON_DEVICE bool owns(int row) const { return (owned_rows_ >> row & 1) != 0; }

  /// An index along `axis`, in the array that holds the memory for derivatives along kAxis.
  template <int kAxis>
  [[nodiscard]] MAXTON_DEVICE int memory_index(int axis, int index) const {
    const int packed = axis == kAxis ? sweep_.lattice.slabs[kAxis].packed(index) : index;
    return sweep_.from.memory[kAxis].box[axis].clamp(packed);
  }

  template <int kAxis>
  [[nodiscard]] MAXTON_DEVICE Real* memory_plane(const View3D<Real>& memory, int which,
                                                 int z) const {
    return memory.plane(memory_index<kAxis>(2, z)) + which * memory.pitch;
  }

  template <int kAxis>
  [[nodiscard]] MAXTON_DEVICE int memory_offset(int row) const {
    return static_cast<int>(sweep_.from.memory[kAxis].offset_in_plane(
        round_down(memory_index<kAxis>(0, near_x_), kColumns),
        memory_index<kAxis>(1, near_y(row))));
  }

  const Sweep<Real>& sweep_;
  const Tile& tile_;
  int x_;
  int y_;
  Range planes_;
  int near_x_;
  int stored_x_;
  std::array<int, kRows> offsets_;
  unsigned owned_rows_ = 0;
};

}  // namespace maxton::fdtd::gpu
