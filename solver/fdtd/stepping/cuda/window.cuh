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

  struct Medium {
    Values keep;
    Values gain;
  };

  MAXTON_DEVICE Window(const Sweep<Real>& sweep, const Tile& tile)
      : sweep_(sweep),
        tile_(tile),
        x_(tile.owned[0].begin - kRimAlongX + static_cast<int>(threadIdx.x) * kColumns),
        y_(tile.owned[1].begin - kSweepDepth + static_cast<int>(threadIdx.y) * kRows),
        planes_(needed(2)) {
    const View3D<Real>& fields = sweep.from.fields;
    const Range stored = fields.box[0];
    const Range wanted = tile.owned[0].grown(kRimAlongX) & Range{stored.begin, stored.end + 1};
    near_x_ = wanted.clamp(x_) & -kColumns;
    // The zeros after a row are stored before it.
    stored_x_ = near_x_ < stored.end ? near_x_ : stored.begin;
    const BrickView<Real>& media = sweep.lattice.media;
    unrolled<kRows>([&](int row) {
      const int y = near_y(row);
      field_offsets_[row] = in_bytes(fields.offset_in_plane(stored_x_, y));
      unrolled<3>([&](int axis) {
        memory_offsets_[axis][row] = in_bytes(sweep.from.memory[axis].offset_in_plane(
            memory_index(axis, 0, near_x_) & -kColumns, memory_index(axis, 1, y)));
      });
      brick_places_[row] = media.place_in_plane(brick_of({stored_x_, y, 0}));
      brick_offsets_[row] = offset_in_brick({stored_x_, y, 0});
      const bool owned = tile.owned[0].contains(x_) && tile.owned[1].contains(y_ + row);
      owned_rows_ |= owned ? 1U << row : 0U;
    });
  }

  [[nodiscard]] MAXTON_DEVICE Values load(int component, int z) const {
    const View3D<Real>& fields = sweep_.from.fields;
    return gather(fields.plane(planes_.clamp(z)) + component * fields.pitch, field_offsets_);
  }

  /// Draws a plane into the L2 cache. A third of the lanes are enough to touch a row's sectors.
  MAXTON_DEVICE void prefetch(int z) const {
    const View3D<Real>& fields = sweep_.from.fields;
    const Real* plane = fields.plane(planes_.clamp(z)) + threadIdx.x % 3 * fields.pitch;
    unrolled<kRows>([&](int row) {
      for (const Real* field : {plane, plane + kMagnetic * fields.pitch}) {
        const char* address = reinterpret_cast<const char*>(field) + field_offsets_[row];
        asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
      }
    });
  }

  MAXTON_DEVICE void store(int component, int z, const Values& values) const {
    const View3D<Real>& fields = sweep_.to.fields;
    scatter(values, fields.plane(z) + component * fields.pitch, field_offsets_,
            tile_.owned[2].contains(z) ? owned_rows_ : 0);
  }

  /// Outside the absorber this reads some other cell's memory, which a decay of zero wipes out.
  [[nodiscard]] MAXTON_DEVICE Values load_memory(int axis, int which, int z) const {
    const View3D<Real>& memory = sweep_.from.memory[axis];
    return gather(memory.plane(memory_index(axis, 2, planes_.clamp(z))) + which * memory.pitch,
                  memory_offsets_[axis]);
  }

  MAXTON_DEVICE void store_memory(int axis, int which, int z, const Values& values) const {
    unsigned rows = 0;
    unrolled<kRows>([&](int row) {
      const int index = axis == 0 ? x_ : axis == 1 ? y_ + row : z;
      rows |= sweep_.lattice.slabs[axis].contains(index) ? 1U << row : 0U;
    });
    const View3D<Real>& memory = sweep_.to.memory[axis];
    scatter(values, memory.plane(memory_index(axis, 2, z)) + which * memory.pitch,
            memory_offsets_[axis], tile_.owned[2].contains(z) ? owned_rows_ & rows : 0);
  }

  /// A table by x or by y, spread over the patch.
  [[nodiscard]] MAXTON_DEVICE Values spread(int axis, const Real* table) const {
    return Values::of([&](int row, int column) {
      return __ldg(table + (axis == 0 ? near_x_ + column : near_y(row)));
    });
  }

  [[nodiscard]] MAXTON_DEVICE Medium medium(int axis, int z) const {
    const BrickView<Real>& media = sweep_.lattice.media;
    const Index3 on_plane = {0, 0, planes_.clamp(z)};
    const std::int32_t* entries = media.table + media.place_of_plane(brick_of(on_plane));
    const Real* first_brick = media.pool + offset_in_brick(on_plane);
    Medium medium;
    unrolled<kRows>([&](int row) {
      const std::int64_t entry = __ldg(entries + brick_places_[row]);
      const Real* values = first_brick + brick_offsets_[row] + entry * kValuesPerBrick;
      medium.keep.rows[row] = std::bit_cast<Row>(__ldg(as_word(values + keep_at(axis))));
      medium.gain.rows[row] = std::bit_cast<Row>(__ldg(as_word(values + gain_at(axis))));
    });
    return medium;
  }

  MAXTON_DEVICE void visit_sites(int component, int step, int z, Values& values) const {
    if (!tile_.planes_with_sites.contains(z)) return;
    Values copy = values;
    visit_patch(sweep_, copy, component, step, {stored_x_, y_, z}, needed(1),
                tile_.owned[2].contains(z) ? owned_rows_ : 0);
    values = copy;
  }

 private:
  /// The type that the cache-control intrinsics move a row as.
  using Word = std::conditional_t<kColumns == 2, float2, Real>;
  static_assert(sizeof(Word) == sizeof(Row));
  /// For each row, in bytes from a plane's start: the cheapest form to make an address from.
  using Offsets = std::array<std::uint32_t, kRows>;

  static MAXTON_DEVICE std::uint32_t in_bytes(std::int64_t values) { return values * sizeof(Real); }
  static MAXTON_DEVICE const Word* as_word(const void* address) {
    return static_cast<const Word*>(address);
  }

  static MAXTON_DEVICE Values gather(const Real* plane, const Offsets& offsets) {
    Values values;
    unrolled<kRows>([&](int row) {
      values.rows[row] =
          std::bit_cast<Row>(__ldcg(as_word(reinterpret_cast<const char*>(plane) + offsets[row])));
    });
    return values;
  }

  /// Results are not read again in this sweep, so they are streamed, leaving the cache to the rims.
  static MAXTON_DEVICE void scatter(const Values& values, Real* plane, const Offsets& offsets,
                                    unsigned rows) {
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
#pragma unroll 1
    for (int row = 0; row < kRows; ++row) {
      const Site* sites = sweep.lattice.sites.at({corner[0], rows.clamp(corner[1] + row), corner[2]});
      for (int column = 0; column < kColumns; ++column) {
        signals.visit(sites[component * kBrickWidth + column], values.rows[row].cells[column],
                      (owned_rows >> row & 1) != 0);
      }
    }
  }

  [[nodiscard]] MAXTON_DEVICE Range needed(int axis) const {
    return tile_.owned[axis].grown(kSweepDepth) & sweep_.from.fields.box[axis];
  }
  [[nodiscard]] MAXTON_DEVICE int near_y(int row) const { return needed(1).clamp(y_ + row); }

  /// An index along `axis`, in the array that holds the memory of one absorber.
  [[nodiscard]] MAXTON_DEVICE int memory_index(int absorber, int axis, int index) const {
    const int packed = axis == absorber ? sweep_.lattice.slabs[axis].packed(index) : index;
    return sweep_.from.memory[absorber].box[axis].clamp(packed);
  }

  const Sweep<Real>& sweep_;
  const Tile& tile_;
  int x_;
  int y_;
  Range planes_;
  int near_x_;
  int stored_x_;
  Offsets field_offsets_;
  std::array<Offsets, 3> memory_offsets_;
  std::array<int, kRows> brick_places_;
  std::array<int, kRows> brick_offsets_;
  unsigned owned_rows_ = 0;
};

}  // namespace maxton::fdtd::gpu
