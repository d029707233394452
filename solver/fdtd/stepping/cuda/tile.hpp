#pragma once

// A thread block owns a tile: it loads a window that is wider by a rim, marches along z, and takes
// kSweepDepth time steps on the way. Each step spoils one more cell of the rim.

#include <algorithm>
#include <bit>

#include "solver/core/index_box.hpp"

namespace maxton::fdtd::gpu {

inline constexpr int kSweepDepth = 3;
inline constexpr int kWarps = 8;
inline constexpr int kLanes = 32;
/// A whole number of aligned loads.
inline constexpr int kRimAlongX = 4;
static_assert(kSweepDepth <= kRimAlongX);

/// What a tile and its rim hold. Each kind has its own code, so a tile pays only for what it holds.
struct TileKind {
  /// One bit for each axis whose absorber it touches.
  unsigned absorbers = 0;
  /// Several media, or a source or probe.
  bool mixed = false;

  static constexpr int kCount = 16;
  static constexpr TileKind numbered(int number) { return {number / 2U, number % 2 == 1}; }
  [[nodiscard]] constexpr int number() const {
    return 2 * static_cast<int>(absorbers) + (mixed ? 1 : 0);
  }
  [[nodiscard]] constexpr bool absorbs(int axis) const { return (absorbers >> axis & 1) != 0; }
};

/// The cells that one thread keeps in registers.
struct PatchShape {
  int columns = 1;
  int rows = 1;

  [[nodiscard]] constexpr int owned_width() const { return kLanes * columns - 2 * kRimAlongX; }
  [[nodiscard]] constexpr int owned_height() const { return kWarps * rows - 2 * kSweepDepth; }
};

/// As many cells as the registers hold, since a larger window wastes less on its rim.
constexpr PatchShape patch_shape(TileKind kind, int bytes_per_value) {
  constexpr int kRegistersForCells = 216;
  // The absorber is thin, so its tiles are narrow.
  const int columns = kind.absorbs(0) || bytes_per_value == 8 ? 1 : 2;
  const int fields = 6 * (kSweepDepth + 1);
  const int memories = 4 * kSweepDepth * std::popcount(kind.absorbers);
  const int media = kind.mixed ? 4 : 0;
  const int registers_per_row = (fields + memories + media) * columns * bytes_per_value / 4;
  return {columns,
          std::max(kRegistersForCells / registers_per_row, ceil_div(4 * kSweepDepth, kWarps))};
}

struct Tile {
  IndexBox owned{};
  TileKind kind;
  /// The plane where the march starts.
  int first_plane = 0;
  /// The one medium of a tile that is not mixed.
  int medium = 0;
  Range planes_with_sites;
};

}  // namespace maxton::fdtd::gpu
