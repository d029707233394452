#pragma once

// A thread block owns a tile: it loads a window that is wider by a rim, marches along z, and takes
// kSweepDepth time steps on the way. Each step spoils one more cell of the rim.

#include <bit>

#include "solver/core/index_box.hpp"

namespace maxton::fdtd::gpu {

inline constexpr int kSweepDepth = 3;
inline constexpr int kWarps = 8;
inline constexpr int kLanes = 32;
inline constexpr int kTileThreads = kWarps * kLanes;
/// Memory moves in this many bytes.
inline constexpr int kSector = 32;
/// A whole number of aligned loads.
inline constexpr int kRimAlongX = 4;
static_assert(kSweepDepth <= kRimAlongX);

/// The planes that a march can look at, with those of the stages that are filling or draining.
inline constexpr int kMostPlanes = 128;
inline constexpr int kDeepestTile = kMostPlanes - 3 * kSweepDepth;

enum class Content : std::uint8_t {
  /// One medium, and no source or probe.
  uniform,
  lossless,
  lossy,
};

/// What a tile and its rim hold. Each kind has its own code, so a tile pays only for what it holds.
struct TileKind {
  /// One bit for each axis whose absorber it touches.
  unsigned absorbers = 0;
  Content content = Content::uniform;

  [[nodiscard]] constexpr bool absorbs(int axis) const { return (absorbers >> axis & 1) != 0; }
  /// How many coefficients of each edge vary from cell to cell.
  [[nodiscard]] constexpr int varying_coefficients() const { return static_cast<int>(content); }

  /// The kind whose code serves this one. Few interfaces lie in the y and z absorbers, so those
  /// share theirs, which keeps the build short.
  [[nodiscard]] constexpr TileKind compiled() const {
    const bool shares = content != Content::uniform && (absorbs(1) || absorbs(2));
    return {shares ? absorbers | 6U : absorbers, content};
  }

  static constexpr int kCount = 24;
  static constexpr TileKind numbered(int number) {
    return {number % 8U, static_cast<Content>(number / 8)};
  }
  constexpr bool operator==(const TileKind&) const = default;
};

/// The cells that one thread keeps in registers.
struct PatchShape {
  int columns = 1;
  int rows = 1;

  [[nodiscard]] constexpr int owned_width() const { return kLanes * columns - 2 * kRimAlongX; }
  [[nodiscard]] constexpr int owned_height() const { return kWarps * rows - 2 * kSweepDepth; }
};

/// The values that arrive for each cell of each plane: fields, absorber memories, coefficients.
constexpr int inputs_per_cell(TileKind kind) {
  return 6 + 4 * std::popcount(kind.absorbers) + 3 * kind.varying_coefficients();
}

/// As many cells as the registers hold, since a larger window wastes less on its rim.
constexpr PatchShape patch_shape(TileKind kind, int bytes_per_value) {
  constexpr int kRegistersForCells = 210;
  // Every stage holds each input, and four fields are on their way between stages.
  const int values = kSweepDepth * inputs_per_cell(kind) + 4;
  // The x absorber is thin, and the richest kinds would leave a wide window too low.
  const bool rich =
      bytes_per_value == 8 || (kind.content != Content::uniform && kind.absorbers != 0);
  const int columns = kind.absorbs(0) || rich ? 1 : 2;
  const int rows = kRegistersForCells / (values * columns * bytes_per_value / 4);
  return {columns, greater(rows, ceil_div(4 * kSweepDepth, kWarps))};
}

struct Tile {
  IndexBox owned{};
  TileKind kind;
  /// The plane where the march starts.
  int first_plane = 0;
  /// The medium of a uniform tile.
  int medium = 0;
  /// For each plane from the lowest, one bit for each component that is driven or recorded there.
  std::array<std::uint8_t, kMostPlanes> sites{};

  [[nodiscard]] constexpr int lowest_plane() const { return first_plane - kSweepDepth; }
};

}  // namespace maxton::fdtd::gpu
