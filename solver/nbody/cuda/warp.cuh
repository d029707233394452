#pragma once

// How a warp sums pairs. Every lane keeps several home bodies in registers. The visitors pass by
// in rings of 32, and the sum on each travels round the warp with it.

#include <algorithm>
#include <type_traits>

#include "solver/nbody/pair.hpp"

namespace maxton::nbody::gpu {

#include "solver/nbody/pair.inl"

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
/// in its visitor's lane. `is_wanted(visitor's lane, home index)` can leave pairs out.
template <int kCount, int kUnroll, Masses kMasses, bool kWithDepth, class Coordinate, class Real,
          class Filter>
__device__ __forceinline__ void circle(const Point<Coordinate>* home, Pull<Real>* sums,
                                       const Point<Coordinate>* ring, Pull<Real>& pull,
                                       Real softening_squared, Filter is_wanted) {
  const int lane = static_cast<int>(threadIdx.x);
#pragma unroll kUnroll
  for (int turn = 0; turn < kWarp; ++turn) {
    const Point<Coordinate> visitor = ring[turn];
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      const auto select = [&](Real value) {
        return is_wanted((lane + turn) & (kWarp - 1), i) ? value : Real{0};
      };
      attract<Math<Real>, kMasses, kWithDepth>(static_cast<Real>(home[i].mass),
                                               offset_from<Real>(home[i], visitor),
                                               softening_squared, select, sums[i], pull);
    }
    pull.x = __shfl_sync(kWholeWarp, pull.x, lane + 1);
    pull.y = __shfl_sync(kWholeWarp, pull.y, lane + 1);
    pull.z = __shfl_sync(kWholeWarp, pull.z, lane + 1);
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

/// Whether any home body in the warp is unsafely near to one of 32 visitors.
template <int kPerLane, class Filter>
__device__ __forceinline__ bool has_near_pair(const Point<float>* home,
                                              const Point<float>* visitors, float softening_squared,
                                              Filter is_wanted) {
  float least_margin = 0;
#pragma unroll 2
  for (int j = 0; j < kWarp; ++j) {
    const Point<float> visitor = visitors[j];
    const float allowance = softening_squared - least_safe_distance_squared(visitor);
#pragma unroll
    for (int i = 0; i < kPerLane; ++i) {
      const float margin = softened_square(offset_from<float>(home[i], visitor), allowance);
      if (is_wanted(j, i)) least_margin = fminf(least_margin, margin);
    }
  }
  return __any_sync(kWholeWarp, least_margin < 0) != 0;
}

/// Takes each pair within a tile once: a body meets only those after it.
template <bool kSameTile>
struct LaterVisitors {
  /// How many rings the visitors lie beyond the first home body.
  int lead;

  __device__ bool operator()(int visitor_lane, int home_index) const {
    return !kSameTile ||
           lead * kWarp + visitor_lane - static_cast<int>(threadIdx.x) > home_index * kWarp;
  }
};

/// Where masses go unheeded, padding is moved so far away that its inverse cube is exactly zero.
template <class Real>
__device__ __forceinline__ void banish_padding(Point<Real>& point) {
  if (point.mass == 0) point.x = static_cast<Real>(std::is_same_v<Real, float> ? 0x1p60 : 0x1p500);
}

/// Takes a body's own mass out of its sum. Padding has none, and keeps its zeros.
template <class Real>
__device__ __forceinline__ void divide_by_mass(Pull<Real>& sum, Real mass) {
  const Real inverse = 1 / std::max(mass, static_cast<Real>(kLeastComparableMass));
  sum = {sum.x * inverse, sum.y * inverse, sum.z * inverse, sum.depth * inverse};
}

}  // namespace maxton::nbody::gpu
