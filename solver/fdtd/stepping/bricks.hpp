#pragma once

// Sparse values on the grid. The grid is cut into bricks, and a table gives each its entry in a
// pool. Bricks that are alike throughout share one entry, so only interfaces, sources and probes
// take memory.

#include <cstdint>
#include <vector>

#include "solver/core/arithmetic.hpp"
#include "solver/core/buffer.hpp"
#include "solver/core/index_box.hpp"

namespace maxton::fdtd {

/// A brick's row is as long as the widest SIMD vector.
inline constexpr int kBrickWidth = 16;
inline constexpr int kBrickSide = 4;
inline constexpr int kValuesPerCell = 6;
inline constexpr int kValuesPerBrick = kBrickWidth * kBrickSide * kBrickSide * kValuesPerCell;

constexpr Index3 brick_of(const Index3& cell) {
  static_assert(kBrickWidth == 1 << 4 && kBrickSide == 1 << 2);
  return {cell[0] >> 4, cell[1] >> 2, cell[2] >> 2};
}

constexpr IndexBox bricks_over(const IndexBox& cells) {
  const Index3 first = brick_of({cells[0].begin, cells[1].begin, cells[2].begin});
  const Index3 last = brick_of({cells[0].end - 1, cells[1].end - 1, cells[2].end - 1});
  return {{{first[0], last[0] + 1}, {first[1], last[1] + 1}, {first[2], last[2] + 1}}};
}

constexpr IndexBox cells_of(const IndexBox& bricks) {
  return {{{bricks[0].begin * kBrickWidth, bricks[0].end * kBrickWidth},
           {bricks[1].begin * kBrickSide, bricks[1].end * kBrickSide},
           {bricks[2].begin * kBrickSide, bricks[2].end * kBrickSide}}};
}

constexpr IndexBox cells_of(const Index3& brick) { return cells_of(box_at(brick)); }

/// Where a cell's first value lies in its brick. The others follow kBrickWidth apart.
constexpr int offset_in_brick(const Index3& cell) {
  const int row = (cell[2] & (kBrickSide - 1)) * kBrickSide + (cell[1] & (kBrickSide - 1));
  return row * kValuesPerCell * kBrickWidth + (cell[0] & (kBrickWidth - 1));
}

template <class T>
struct BrickView {
  const std::int32_t* table = nullptr;
  const T* pool = nullptr;
  Index3 first{};
  int row_pitch = 0;
  std::int64_t plane_pitch = 0;
  /// The entries below this number are the shared ones.
  int shared_entries = 0;

  [[nodiscard]] MAXTON_INLINE std::int64_t place_of(const Index3& brick) const {
    return (brick[2] - first[2]) * plane_pitch +
           ((brick[1] - first[1]) * row_pitch + brick[0] - first[0]);
  }
  [[nodiscard]] MAXTON_INLINE int entry_of(const Index3& brick) const {
    return table[place_of(brick)];
  }
  [[nodiscard]] MAXTON_INLINE const T* values_of(int entry) const {
    return pool + std::int64_t{entry} * kValuesPerBrick;
  }
  [[nodiscard]] MAXTON_INLINE const T* at(const Index3& cell) const {
    return values_of(entry_of(brick_of(cell))) + offset_in_brick(cell);
  }
};

/// Host storage. Every brick starts out on entry 0.
template <class T>
struct Bricks {
  Bricks(const IndexBox& cells, int shared)
      : box(bricks_over(cells)), table(Memory::host, volume(box)), shared_entries(shared) {}

  static double bytes_for(const IndexBox& cells, std::int64_t entries) {
    return sizeof(std::int32_t) * static_cast<double>(volume(bricks_over(cells))) +
           sizeof(T) * kValuesPerBrick * static_cast<double>(entries);
  }

  /// `place` says where a buffer's values are to be read: see Model::lattice.
  template <class Place>
  BrickView<T> view(const Place& place) const {
    return {place(table),
            place(pool),
            {box[0].begin, box[1].begin, box[2].begin},
            box[0].size(),
            std::int64_t{box[0].size()} * box[1].size(),
            shared_entries};
  }
  [[nodiscard]] BrickView<T> view() const {
    return view([](const auto& buffer) { return buffer.data(); });
  }

  std::int32_t& entry_of(const Index3& brick) { return table.data()[view().place_of(brick)]; }
  T* values_of(int entry) { return pool.data() + std::int64_t{entry} * kValuesPerBrick; }
  void allocate(std::size_t entries) { pool = Buffer<T>(Memory::host, entries * kValuesPerBrick); }

  IndexBox box;
  Buffer<std::int32_t> table;
  Buffer<T> pool;
  int shared_entries;
};

}  // namespace maxton::fdtd
