#pragma once

// One tile's march along z. Stage t takes time step t on the plane t behind the front, and hands
// its results to stage t + 1 in registers.
//
// Hz and Ez need no derivative along z, so all stages can update them at once. The other four
// components then follow, stage by stage. Each half needs the neighbouring warps' rows only from
// the half before, which makes two barriers a plane, however many stages there are.

#include "solver/fdtd/stepping/cuda/window.cuh"

namespace maxton::fdtd::gpu {

#include "solver/fdtd/stepping/cell_physics.inl"

/// The rows that warps pass to their neighbours: Ex, Ez, Hx and Hz for each stage.
inline constexpr int kSharedRows = 4 * kSweepDepth * kWarps * kLanes;

template <class Real, TileKind kKind>
class TileMarch {
 public:
  MAXTON_DEVICE TileMarch(const Sweep<Real>& sweep, const Tile& tile, void* shared)
      : lattice_(sweep.lattice),
        tile_(tile),
        window_(sweep, tile),
        shared_(static_cast<Row*>(shared) + threadIdx.y * kLanes + threadIdx.x),
        along_x_{in_plane<0>(lattice_.of_e[0]), in_plane<0>(lattice_.of_h[0])},
        along_y_{in_plane<1>(lattice_.of_e[1]), in_plane<1>(lattice_.of_h[1])},
        only_medium_{Values::filled(lattice_.media.values_of(tile.medium)[keep_at(0)]), Values::filled(lattice_.media.values_of(tile.medium)[gain_at(0)])} {}

  MAXTON_DEVICE void run() {
    int front = tile_.first_plane;
    ex_[0] = window_.load(kEx, front);
    ey_[0] = window_.load(kEy, front);
    fetch_normal(front);
    // Each half runs while the other's loads are under way. Barriers pin the loads in place: any
    // earlier, and they would need registers that are still in use.
    for (;; ++front) {
      share(kEx, ex_, kHx, hx_);
      fetch_tangential(front);
      update_normal(front);
      if (front == tile_.owned[2].end + kLast) return;
      share(kEz, ez_, kHz, hz_);
      fetch_normal(front + 1);
      window_.prefetch(front + 2);
      update_tangential(front);
    }
  }

 private:
  static constexpr PatchShape kShape = patch_shape(kKind, sizeof(Real));
  static constexpr int kLast = kSweepDepth - 1;
  using Place = Window<Real, kShape.columns, kShape.rows>;
  using Values = typename Place::Values;
  using Row = typename Values::Row;
  using Stages = std::array<Values, kSweepDepth>;
  enum Component : std::uint8_t { kEx, kEy, kEz, kHx, kHy, kHz };

  struct Coefficients {
    Values scale;
    Values decay;
    Values gain;
  };

  /// Ez on the planes just left, and Hz on those just reached.
  MAXTON_DEVICE void update_normal(int front) {
    unrolled<kSweepDepth>([&](int from_last) {
      const int t = kLast - from_last;
      const int z = front - t;
      const Values ez =
          next_e<kEz>(t, z - 1, ez_[t], slope<kHy, 0>(t, z - 1, hy_[t] - hy_[t].west()),
                      slope<kHx, 1>(t, z - 1, hx_[t] - south(kHx, t, hx_[t])));
      if (t < kLast) ez_[t + 1] = ez;
      hz_[t] = next_h<kHz>(t, z, t == 0 ? fetched_[kHz] : hz_[t - 1],
                           slope<kEy, 0>(t, z, ey_[t].east() - ey_[t]),
                           slope<kEx, 1>(t, z, north(kEx, t, ex_[t]) - ex_[t]));
    });
    ez_[0] = fetched_[kEz];
  }

  MAXTON_DEVICE void update_tangential(int front) {
    // What each stage is handed: E on the plane above its own, and H of the step before.
    Values ex_above = fetched_[kEx];
    Values ey_above = fetched_[kEy];
    Values hx_before = fetched_[kHx];
    Values hy_before = fetched_[kHy];
    unrolled<kSweepDepth>([&](int t) {
      const int z = front - t;
      const Values hx =
          next_h<kHx>(t, z, hx_before, slope<kEz, 1>(t, z, north(kEz, t, ez_[t]) - ez_[t]),
                      slope<kEy, 2>(t, z, ey_above - ey_[t]));
      const Values hy = next_h<kHy>(t, z, hy_before, slope<kEx, 2>(t, z, ex_above - ex_[t]),
                                    slope<kEz, 0>(t, z, ez_[t].east() - ez_[t]));
      const Values ex =
          next_e<kEx>(t, z, ex_[t], slope<kHz, 1>(t, z, hz_[t] - south(kHz, t, hz_[t])),
                      slope<kHy, 2>(t, z, hy - hy_[t]));
      const Values ey = next_e<kEy>(t, z, ey_[t], slope<kHx, 2>(t, z, hx - hx_[t]),
                                    slope<kHz, 0>(t, z, hz_[t] - hz_[t].west()));
      ex_[t] = std::exchange(ex_above, ex);
      ey_[t] = std::exchange(ey_above, ey);
      hx_before = std::exchange(hx_[t], hx);
      hy_before = std::exchange(hy_[t], hy);
    });
  }

  MAXTON_DEVICE void fetch_normal(int front) {
    fetched_[kEz] = window_.load(kEz, front);
    fetched_[kHz] = window_.load(kHz, front);
    fetch_memory<kHy, 0>(front - 1);
    fetch_memory<kHx, 1>(front - 1);
    fetch_memory<kEy, 0>(front);
    fetch_memory<kEx, 1>(front);
  }

  MAXTON_DEVICE void fetch_tangential(int front) {
    fetched_[kEx] = window_.load(kEx, front + 1);
    fetched_[kEy] = window_.load(kEy, front + 1);
    fetched_[kHx] = window_.load(kHx, front);
    fetched_[kHy] = window_.load(kHy, front);
    fetch_memory<kEz, 0>(front);
    fetch_memory<kHz, 0>(front);
    fetch_memory<kEz, 1>(front);
    fetch_memory<kHz, 1>(front);
    fetch_memory<kEx, 2>(front);
    fetch_memory<kEy, 2>(front);
    fetch_memory<kHx, 2>(front);
    fetch_memory<kHy, 2>(front);
  }

  /// Moves one of the absorber's memories on by a stage.
  template <int kComponent, int kAxis>
  MAXTON_DEVICE void fetch_memory(int z) {
    if constexpr (kKind.absorbs(kAxis)) {
      constexpr int kWhich = memory_of(kComponent, kAxis);
      Stages& memory = memory_[kAxis][kWhich];
      unrolled<kLast>([&](int i) { memory[kLast - i] = memory[kLast - i - 1]; });
      memory[0] = window_.load_memory(kAxis, kWhich, z);
    }
  }

  template <int kComponent, int kAxis>
  MAXTON_DEVICE Slope<Values> slope(int t, int z, Values difference) {
    constexpr int kField = kComponent / 3;
    const Coefficients along = kAxis == 0   ? along_x_[kField]
                               : kAxis == 1 ? along_y_[kField]
                                            : on_plane(lattice_.derivative(kComponent, 2), z);
    if constexpr (kKind.absorbs(kAxis)) {
      constexpr int kWhich = memory_of(kComponent, kAxis);
      Values& memory = memory_[kAxis][kWhich][t];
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
    const auto [keep, gain] = kKind.mixed ? window_.medium(kComponent, z) : only_medium_;
    return finish(kComponent, t, z, ampere(e, keep, gain, plus, minus));
  }

  [[nodiscard]] MAXTON_DEVICE Values finish(int component, int t, int z, Values values) const {
    if constexpr (kKind.mixed) window_.visit_sites(component, t, z, values);
    if (t == kLast) window_.store(component, z, values);
    return values;
  }

  template <int kAxis>
  [[nodiscard]] MAXTON_DEVICE Coefficients in_plane(const Derivative<Real>& tables) const {
    return {window_.spread(kAxis, tables.scale),
            window_.spread(kAxis, tables.decay),
            window_.spread(kAxis, tables.gain)};
  }

  static MAXTON_DEVICE Coefficients on_plane(const Derivative<Real>& tables, int z) {
    return {Values::filled(__ldg(tables.scale + z)), Values::filled(__ldg(tables.decay + z)),
            Values::filled(__ldg(tables.gain + z))};
  }

  /// E is needed by the warp to the south, and H by the warp to the north.
  MAXTON_DEVICE void share(int electric, const Stages& e, int magnetic, const Stages& h) const {
    unrolled<kSweepDepth>([&](int t) {
      *shared_row(electric, t) = e[t].rows.front();
      *shared_row(magnetic, t) = h[t].rows.back();
    });
    __syncthreads();
  }

  [[nodiscard]] MAXTON_DEVICE Row* shared_row(int component, int t) const {
    const int which = 2 * (component / 3) + component % 3 / 2;
    return shared_ + (which * kSweepDepth + t) * kWarps * kLanes;
  }
  [[nodiscard]] MAXTON_DEVICE Values north(int component, int t, const Values& values) const {
    return values.north(shared_row(component, t)[threadIdx.y + 1 < kWarps ? kLanes : 0]);
  }
  [[nodiscard]] MAXTON_DEVICE Values south(int component, int t, const Values& values) const {
    return values.south(shared_row(component, t)[threadIdx.y > 0 ? -kLanes : 0]);
  }

  const Lattice<Real>& lattice_;
  const Tile& tile_;
  Place window_;
  Row* shared_;
  /// For differences of E, and of H.
  std::array<Coefficients, 2> along_x_;
  std::array<Coefficients, 2> along_y_;
  typename Place::Medium only_medium_;

  /// Each stage's E before its step, and its H after.
  Stages ex_{}, ey_{}, ez_{}, hx_{}, hy_{}, hz_{};
  std::array<Values, kComponents> fetched_;
  std::array<std::array<Stages, kMemoriesPerAxis>, 3> memory_{};
};

}  // namespace maxton::fdtd::gpu
