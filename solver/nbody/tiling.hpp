#pragma once

#include <algorithm>
#include <cstdint>

#include "solver/core/arithmetic.hpp"
#include "solver/nbody/pair.hpp"
#include "solver/nbody/share.hpp"

namespace maxton::nbody {

/// Cuts the bodies into tiles, and all pairs into rounds. In round r each tile is home to the tile
/// r places further on, so a round touches every tile once as home and once as visitor. Each rank
/// takes a run of the meetings, which are numbered round by round.
struct Tiling {
  int bodies = 0;
  int tile_size = 0;
  int tiles = 0;
  /// This rank's meetings, and the rounds that hold them: at least one, even if it has none.
  Range meetings;
  int first_round = 0;
  int end_round = 0;

  Tiling(int body_count, int size, Share share)
      : bodies(body_count),
        tile_size(size),
        tiles((body_count + size - 1) / size),
        meetings(meetings_of(share, tiles)),
        first_round(static_cast<int>(meetings.first / tiles)),
        end_round(static_cast<int>(std::max(meetings.first, meetings.end - 1) / tiles) + 1) {}

  [[nodiscard]] MAXTON_INLINE int slots() const { return tiles * tile_size; }
  [[nodiscard]] int rounds() const { return end_round - first_round; }
  [[nodiscard]] MAXTON_INLINE int visitor(int home, int round) const {
    return (home + round) % tiles;
  }
  [[nodiscard]] MAXTON_INLINE bool is_own(int home, int round) const {
    const std::int64_t meeting = std::int64_t{round} * tiles + home;
    return meeting >= meetings.first && meeting < meetings.end;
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

 private:
  /// The pairs make tiles² half meetings, as a tile that meets itself, in round 0, has half as
  /// many. With an even number of tiles they end half way through a round, whose rest would be
  /// repeats.
  static Range meetings_of(Share share, std::int64_t tiles) {
    const auto meetings_in = [tiles](std::int64_t halves) {
      return std::min(halves, (halves + tiles) / 2);
    };
    const Range halves = share.of(tiles * tiles);
    return {meetings_in(halves.first), meetings_in(halves.end)};
  }
};

}  // namespace maxton::nbody
