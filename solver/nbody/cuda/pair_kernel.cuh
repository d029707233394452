#pragma once

// One warp for each meeting of two tiles. Every lane keeps several home bodies in registers. The
// visitors pass by 32 at a time, and the sum on each travels round the warp with it.

#include <cstddef>
#include <type_traits>

#include "solver/nbody/pair.hpp"
#include "solver/nbody/tiling.hpp"

namespace maxton::nbody::gpu {

#include "solver/nbody/pair-inl.h"

inline constexpr int kWarp = 32;
inline constexpr unsigned kWholeWarp = ~0U;

template <class Lane>
struct Math {
  using Real = Lane;
  using Number = Lane;
  static constexpr int kEstimateBits = std::is_same_v<Real, float> ? 23 : 20;

  static MAXTON_INLINE Real splat(double value) { return static_cast<Real>(value); }
  static __device__ __forceinline__ float estimate_rsqrt(float s) { return rsqrtf(s); }
  static __device__ __forceinline__ double estimate_rsqrt(double s) {
    double estimate = 0;
    asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(estimate) : "d"(s));
    return estimate;
  }
};

/// Some consecutive rounds. Each writes a row of sums for either side of its meetings, as
/// [round][side][component][slot], to be added up afterwards in a fixed order.
template <class Real>
struct Pass {
  static constexpr int kSides = 2;
  static constexpr int kComponents = 4;

  const Point<double>* points;
  Tiling tiling;
  int first_round;
  Real softening_squared;
  Real* rows;

  template <bool kWithDepth>
  __device__ void store(int side, int slot, const Pull<Real>& pull) const {
    const std::size_t slots = tiling.slots();
    Real* x = rows + (blockIdx.y * kSides + side) * kComponents * slots + slot;
    x[0] = pull.x;
    x[slots] = pull.y;
    x[2 * slots] = pull.z;
    if constexpr (kWithDepth) x[3 * slots] = pull.depth;
  }
};

/// Lays the lanes' points out twice over, so that lane + turn needs no wrapping.
template <class Coordinate>
__device__ __forceinline__ const Point<Coordinate>* form_ring(const Point<Coordinate>& own) {
  __shared__ Point<Coordinate> ring[2 * kWarp];
  __syncwarp();
  ring[threadIdx.x] = own;
  ring[threadIdx.x + kWarp] = own;
  __syncwarp();
  return ring + threadIdx.x;
}

/// Meets each lane's kCount home bodies with a whole ring. After the full circle, `pull` is back
/// in its visitor's lane. `is_wanted(turn, index)` can leave pairs out.
template <int kCount, int kUnroll, bool kUnitMasses, bool kWithDepth, class Coordinate, class Real,
          class Filter>
__device__ __forceinline__ void circle(const Point<Coordinate>* home, Pull<Real>* sums,
                                       const Point<Coordinate>* ring, Pull<Real>& pull,
                                       Real softening_squared, Filter is_wanted) {
  const int next_lane = static_cast<int>(threadIdx.x) + 1;
#pragma unroll kUnroll
  for (int turn = 0; turn < kWarp; ++turn) {
    const Point<Coordinate> visitor = ring[turn];
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      const auto select = [&](Real value) { return is_wanted(turn, i) ? value : Real{0}; };
      attract<Math<Real>, kUnitMasses, kWithDepth>(static_cast<Real>(home[i].mass),
                                                   offset_from<Real>(home[i], visitor),
                                                   softening_squared, select, sums[i], pull);
    }
    pull.x = __shfl_sync(kWholeWarp, pull.x, next_lane);
    pull.y = __shfl_sync(kWholeWarp, pull.y, next_lane);
    pull.z = __shfl_sync(kWholeWarp, pull.z, next_lane);
  }
}

/// The slower way through a ring, which is right for any pair: it subtracts positions in double,
/// heeds every mass, and within one tile takes each pair once. It reloads the home bodies a few
/// at a time, so as to need no more registers than the fast way.
template <int kPerLane, bool kWithDepth, class Real>
__device__ __forceinline__ void circle_with_care(const Pass<Real>& pass, int tile,
                                                 int first_visitor, const Point<double>* ring,
                                                 Pull<Real>* sums, Pull<Real>& pull) {
  constexpr int kAtOnce = 2;
  const int lane = static_cast<int>(threadIdx.x);
#pragma unroll
  for (int first = 0; first < kPerLane; first += kAtOnce) {
    const int lead = first_visitor - first * kWarp;
    if (lead < 0) break;
    Point<double> home[kAtOnce];
#pragma unroll
    for (int i = 0; i < kAtOnce; ++i) {
      home[i] = pass.tiling.point(pass.points, tile, (first + i) * kWarp + lane);
    }
    const auto is_later = [=](int turn, int i) {
      return lead + ((lane + turn) & (kWarp - 1)) > i * kWarp + lane;
    };
    circle<kAtOnce, 2, false, kWithDepth>(home, sums + first, ring, pull, pass.softening_squared,
                                          is_later);
  }
}

template <int kPerLane>
__device__ __forceinline__ Box box_round_warp(const Point<float>* points) {
  Box box;
#pragma unroll
  for (int i = 0; i < kPerLane; ++i) box.include(points[i]);
  for (int distance = 1; distance < kWarp; distance *= 2) {
    const auto from_partner = [distance](const Point<float>& point) {
      return Point<float>{__shfl_xor_sync(kWholeWarp, point.x, distance),
                          __shfl_xor_sync(kWholeWarp, point.y, distance),
                          __shfl_xor_sync(kWholeWarp, point.z, distance), 0};
    };
    const Box partner{from_partner(box.low), from_partner(box.high)};
    box.include(partner.low);
    box.include(partner.high);
  }
  return box;
}

/// The grid is tiles by rounds, and a block is one warp. kResidentWarps caps the registers.
template <class Real, int kPerLane, int kUnroll, int kResidentWarps, bool kUnitMasses,
          bool kWithDepth>
__global__ void __launch_bounds__(kWarp, kResidentWarps) meet_tiles(const Pass<Real> pass) {
  constexpr bool kIsSingle = std::is_same_v<Real, float>;
  constexpr int kTileSize = kPerLane * kWarp;
  const Tiling& tiling = pass.tiling;
  const int lane = static_cast<int>(threadIdx.x);
  const int tile = static_cast<int>(blockIdx.x);
  const int round = pass.first_round + static_cast<int>(blockIdx.y);
  const int other_tile = tiling.visitor(tile, round);

  const Point<double> origin = kIsSingle ? tiling.origin(pass.points, tile) : Point<double>{};
  Point<Real> home[kPerLane];
  Pull<Real> sums[kPerLane] = {};
#pragma unroll
  for (int i = 0; i < kPerLane; ++i) {
    home[i] = offset_from<Real>(origin, tiling.point(pass.points, tile, i * kWarp + lane));
  }
  // What is the same in every lane, and read only between rings, need not take up registers.
  __shared__ Point<double> shared_origin;
  __shared__ Point<float> corners[2];
  if constexpr (kIsSingle) {
    const Box box = box_round_warp<kPerLane>(home);
    if (lane == 0) {
      shared_origin = origin;
      corners[0] = box.low;
      corners[1] = box.high;
    }
    __syncwarp();
  }

  const bool has_padding = !tiling.is_full(tile) || !tiling.is_full(other_tile);
  const bool always_take_care = round == 0 || (kUnitMasses && has_padding);
  for (int first = 0; first < kTileSize; first += kWarp) {
    Pull<Real> pull{};
    if (!tiling.is_repeat(tile, round) && other_tile * kTileSize + first < tiling.bodies) {
      const Point<double> exact = tiling.point(pass.points, other_tile, first + lane);
      const Point<Real> visitor = offset_from<Real>(kIsSingle ? shared_origin : origin, exact);
      bool take_care = always_take_care;
      if constexpr (kIsSingle) {
        const Box box{corners[0], corners[1]};
        take_care |= __any_sync(kWholeWarp, box.is_too_near(visitor, pass.softening_squared)) != 0;
      }
      if (take_care) {
        // Another tile's visitors all count as coming after the home bodies.
        circle_with_care<kPerLane, kWithDepth>(pass, tile, round == 0 ? first : kTileSize,
                                               form_ring(exact), sums, pull);
      } else {
        circle<kPerLane, kUnroll, kUnitMasses, kWithDepth>(
            home, sums, form_ring(visitor), pull, pass.softening_squared,
            [](int /*turn*/, int /*index*/) { return true; });
      }
    }
    pass.template store<kWithDepth>(1, other_tile * kTileSize + first + lane, pull);
  }
#pragma unroll
  for (int i = 0; i < kPerLane; ++i) {
    pass.template store<kWithDepth>(0, tile * kTileSize + i * kWarp + lane, sums[i]);
  }
}

}  // namespace maxton::nbody::gpu
