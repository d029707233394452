#pragma once

// One tile's march along z. Stage t takes time step t on the plane t behind the front, and hands
// its results to stage t + 1 in registers.
//
// Hz and Ez need no derivative along z, so all stages can update them at once. The other four
// components then follow, stage by stage. Each half needs the neighbouring warps' rows only from
// the half before, which makes two barriers a plane, however many stages there are.

#include <utility>

#include "solver/fdtd/stepping/cuda/feed.cuh"

namespace maxton::fdtd::gpu {

#include "solver/fdtd/stepping/cell_physics.inl"

template <class V>
struct AxisCoefficients {
  V scale;
  V decay;
  V gain;
};

/// The start of a block's shared memory; the feed's slots follow. The march reads nothing from
/// global memory itself, since even a cached load would queue behind the feed's.
template <class Real>
struct alignas(16) Board {
  std::array<std::uint8_t, kMostPlanes> sites;
  /// For differences of E and of H, by plane from the tile's lowest.
  std::array<std::array<AxisCoefficients<Real>, 2>, kMostPlanes> along_z;
  /// The rows that warps pass to their neighbours: Ex, Ez, Hx and Hz for each stage.
  std::array<double, 4 * kSweepDepth * kTileThreads> rows;
};

template <class Real, TileKind kKind>
class TileMarch {
 public:
  MAXTON_DEVICE TileMarch(const Sweep<Real>& sweep, const Tile& tile, Board<Real>& board)
      : board_(board),
        lowest_plane_(tile.lowest_plane()),
        window_(sweep, tile, &board + 1),
        own_row_(reinterpret_cast<Row*>(board.rows.data()) + threadIdx.y * kLanes + threadIdx.x),
        north_row_(own_row_ + (threadIdx.y + 1 < kWarps ? kLanes : 0)),
        south_row_(own_row_ - (threadIdx.y > 0 ? kLanes : 0)),
        along_x_{spread(0, sweep.lattice.of_e[0]), spread(0, sweep.lattice.of_h[0])},
        along_y_{spread(1, sweep.lattice.of_e[1]), spread(1, sweep.lattice.of_h[1])},
        keep_(kUniform ? sweep.lattice.media.values_of(tile.medium)[keep_at(0)] : 1),
        gain_(sweep.lattice.media.values_of(tile.medium)[gain_at(0)]) {}

  MAXTON_DEVICE void run(int front, int last_front) {
    feed_.start(window_, front);
    ex_[0] = feed_.fields[kEx];
    ey_[0] = feed_.fields[kEy];
    for (;; ++front) {
      share(kEx, ex_, kHx, hx_);
      feed_.next_normal(window_, front);
      update_normal(front);
      if (front == last_front) break;
      share(kEz, ez_, kHz, hz_);
      feed_.next_tangential(window_, front);
      update_tangential(front);
    }
    __pipeline_wait_prior(0);
  }

 private:
  static constexpr bool kUniform = kKind.content == Content::uniform;
  static constexpr int kLast = kSweepDepth - 1;
  using Inputs = Feed<Real, kKind>;
  using Values = typename Inputs::Values;
  using Stages = typename Inputs::Stages;
  using Row = typename Values::Row;
  using Coefficients = AxisCoefficients<Values>;

  /// Ez on the planes just left, and Hz on those just reached.
  MAXTON_DEVICE void update_normal(int front) {
    unrolled<kSweepDepth>([&](int from_last) {
      const int t = kLast - from_last;
      const int z = front - t;
      const Values ez =
          next_e<kEz>(t, z - 1, ez_[t], slope<kHy, 0>(t, z - 1, hy_[t] - hy_[t].west()),
                      slope<kHx, 1>(t, z - 1, hx_[t] - south(kHx, t, hx_[t])));
      if (t < kLast) ez_[t + 1] = ez;
      hz_[t] = next_h<kHz>(t, z, t == 0 ? feed_.fields[kHz] : hz_[t - 1],
                           slope<kEy, 0>(t, z, ey_[t].east() - ey_[t]),
                           slope<kEx, 1>(t, z, north(kEx, t, ex_[t]) - ex_[t]));
    });
    ez_[0] = feed_.fields[kEz];
  }

  MAXTON_DEVICE void update_tangential(int front) {
    // What each stage is handed: E on the plane above its own, and H of the step before.
    Values ex_above = feed_.fields[kEx];
    Values ey_above = feed_.fields[kEy];
    Values hx_before = feed_.fields[kHx];
    Values hy_before = feed_.fields[kHy];
    unrolled<kSweepDepth>([&](int t) {
      const int z = front - t;
      const Values hx =
          next_h<kHx>(t, z, hx_before, slope<kEz, 1>(t, z, north(kEz, t, ez_[t]) - ez_[t]),
                      slope<kEy, 2>(t, z, ey_above - ey_[t]));
      const Values ey = next_e<kEy>(t, z, ey_[t], slope<kHx, 2>(t, z, hx - hx_[t]),
                                    slope<kHz, 0>(t, z, hz_[t] - hz_[t].west()));
      ey_[t] = std::exchange(ey_above, ey);
      hx_before = std::exchange(hx_[t], hx);

      const Values hy = next_h<kHy>(t, z, hy_before, slope<kEx, 2>(t, z, ex_above - ex_[t]),
                                    slope<kEz, 0>(t, z, ez_[t].east() - ez_[t]));
      const Values ex =
          next_e<kEx>(t, z, ex_[t], slope<kHz, 1>(t, z, hz_[t] - south(kHz, t, hz_[t])),
                      slope<kHy, 2>(t, z, hy - hy_[t]));
      ex_[t] = std::exchange(ex_above, ex);
      hy_before = std::exchange(hy_[t], hy);
    });
  }

  template <int kComponent, int kAxis>
  MAXTON_DEVICE Slope<Values> slope(int t, int z, Values difference) {
    constexpr int kField = kComponent / 3;
    const Coefficients along = kAxis == 0   ? along_x_[kField]
                               : kAxis == 1 ? along_y_[kField]
                                            : along_z(kField, z);
    if constexpr (kKind.absorbs(kAxis)) {
      constexpr int kWhich = memory_of(kComponent, kAxis);
      Values& memory = feed_.memory[kAxis][kWhich][t];
      difference = absorb(difference, memory, along.decay, along.gain);
      if (t == kLast) window_.store_memory(kAxis, kWhich, z, memory);
    }
    return {difference, along.scale};
  }

  template <int kComponent>
  MAXTON_DEVICE Values next_h(int t, int z, const Values& h, const Slope<Values>& plus,
                              const Slope<Values>& minus) const {
    return finish(kComponent, t, z, faraday(h, plus, minus));
  }

  template <int kComponent>
  MAXTON_DEVICE Values next_e(int t, int z, const Values& e, const Slope<Values>& plus,
                              const Slope<Values>& minus) const {
    const Values keep =
        kKind.content == Content::lossy ? feed_.keep[kComponent][t] : Values::filled(keep_);
    const Values gain = kUniform ? Values::filled(gain_) : feed_.gain[kComponent][t];
    return finish(kComponent, t, z, ampere(e, keep, gain, plus, minus));
  }

  [[nodiscard]] MAXTON_DEVICE Values finish(int component, int t, int z, Values values) const {
    if (!kUniform && (board_.sites[z - lowest_plane_] >> component & 1) != 0) {
      window_.visit_sites(component, t, z, values);
    }
    if (t == kLast) window_.store_field(component, z, values);
    return values;
  }

  [[nodiscard]] MAXTON_DEVICE Coefficients spread(int axis, const Derivative<Real>& tables) const {
    return {window_.spread(axis, tables.scale), window_.spread(axis, tables.decay),
            window_.spread(axis, tables.gain)};
  }

  [[nodiscard]] MAXTON_DEVICE Coefficients along_z(int field, int z) const {
    const auto& [scale, decay, gain] = board_.along_z[z - lowest_plane_][field];
    return {Values::filled(scale), Values::filled(decay), Values::filled(gain)};
  }

  /// E is needed by the warp to the south, and H by the warp to the north.
  MAXTON_DEVICE void share(int electric, const Stages& e, int magnetic, const Stages& h) const {
    unrolled<kSweepDepth>([&](int t) {
      own_row_[place_of(electric, t)] = e[t].rows.front();
      own_row_[place_of(magnetic, t)] = h[t].rows.back();
    });
    __syncthreads();
  }

  static constexpr int place_of(int component, int t) {
    const int which = 2 * (component / 3) + component % 3 / 2;
    return (which * kSweepDepth + t) * kTileThreads;
  }
  [[nodiscard]] MAXTON_DEVICE Values north(int component, int t, const Values& values) const {
    return values.north(north_row_[place_of(component, t)]);
  }
  [[nodiscard]] MAXTON_DEVICE Values south(int component, int t, const Values& values) const {
    return values.south(south_row_[place_of(component, t)]);
  }

  const Board<Real>& board_;
  int lowest_plane_;
  typename Inputs::Place window_;
  Inputs feed_;
  Row* own_row_;
  const Row* north_row_;
  const Row* south_row_;
  /// For differences of E, and of H.
  std::array<Coefficients, 2> along_x_;
  std::array<Coefficients, 2> along_y_;
  Real keep_;
  Real gain_;

  /// Each stage's E before its step, and its H after.
  Stages ex_{}, ey_{}, ez_{}, hx_{}, hy_{}, hz_{};
};

}  // namespace maxton::fdtd::gpu
