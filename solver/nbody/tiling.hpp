#pragma once

#include "solver/core/arithmetic.hpp"
#include "solver/nbody/pair.hpp"

namespace maxton::nbody {

/// Cuts the bodies into tiles, and all pairs into rounds. In round r each tile is home to the tile
/// r places further on, so a round touches every tile once as home and once as visitor. Rounds
/// are independent of each other and cost the same, which makes them the unit of sharing work.
struct Tiling {
  int bodies = 0;
  int tile_size = 0;
  int tiles = 0;

  Tiling(int body_count, int size)
      : bodies(body_count), tile_size(size), tiles((body_count + size - 1) / size) {}

  [[nodiscard]] MAXTON_INLINE int slots() const { return tiles * tile_size; }
  [[nodiscard]] MAXTON_INLINE int rounds() const { return tiles / 2 + 1; }
  [[nodiscard]] MAXTON_INLINE int visitor(int home, int round) const {
    return (home + round) % tiles;
  }
  /// Tiles that lie opposite each other would meet twice in the last round.
  [[nodiscard]] MAXTON_INLINE bool is_repeat(int home, int round) const {
    return 2 * round == tiles && home >= round;
  }
  [[nodiscard]] MAXTON_INLINE bool is_full(int tile) const {
    return (tile + 1) * tile_size <= bodies;
  }

  /// The last tile is padded with massless copies of the last body.
  [[nodiscard]] MAXTON_INLINE Point<double> point(const Point<double>* points, int tile,
                                                  int index) const {
    const int slot = tile * tile_size + index;
    Point<double> result = points[slot < bodies ? slot : bodies - 1];
    if (slot >= bodies) result.mass = 0;
    return result;
  }
  /// The point from which float offsets are measured while `tile` is home.
  [[nodiscard]] MAXTON_INLINE Point<double> origin(const Point<double>* points, int tile) const {
    return point(points, tile, tile_size / 2);
  }
};

}  // namespace maxton::nbody
