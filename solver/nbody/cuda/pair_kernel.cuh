#pragma once

// The kernel that gives one warp to each meeting of two tiles.

#include <algorithm>
#include <cstddef>
#include <type_traits>

#include "solver/nbody/cuda/warp.cuh"
#include "solver/nbody/tiling.hpp"

namespace maxton::nbody::gpu {

inline constexpr int kHomeSide = 0;
inline constexpr int kVisitorSide = 1;
inline constexpr int kSides = 2;

/// Some consecutive rounds. Each writes a row of sums for either side of its meetings, as
/// [round][side][component][slot], to be added up afterwards in a fixed order.
template <class Real>
struct Pass {
  const Point<double>* points;
  Tiling tiling;
  int first_round;
  Real softening_squared;
  Real* rows;
};

/// One warp's meeting, with the sums on its home bodies.
template <class Real, int kPerLane, bool kWithDepth>
class Meeting {
 public:
  __device__ explicit Meeting(const Pass<Real>& pass)
      : pass_(pass),
        lane_(static_cast<int>(threadIdx.x)),
        home_(static_cast<int>(blockIdx.x)),
        round_(pass.first_round + static_cast<int>(blockIdx.y)),
        visitor_(pass.tiling.visitor(home_, round_)) {}

  /// Meets the rings that need no care, and returns a mask of those that do. Staging them all in
  /// `rings` first leaves the registers to the pairs, and waits for memory only once.
  template <bool kSameTile, int kUnroll, Masses kMasses>
  __device__ __forceinline__ unsigned meet_quickly(Point<Real> (*rings)[kWarp]) {
    const Point<double> origin =
        kIsSingle ? pass_.tiling.origin(pass_.points, home_) : Point<double>{};
    Point<Real> home[kPerLane];
#pragma unroll
    for (int i = 0; i < kPerLane; ++i) home[i] = offset_from<Real>(origin, load(home_, i));
#pragma unroll 4
    for (int ring = 0; ring < kPerLane; ++ring) {
      rings[ring][lane_] = offset_from<Real>(origin, load(visitor_, ring));
    }
    __syncwarp();

    unsigned too_near = 0;
    if constexpr (kIsSingle) too_near = find_near_rings<kSameTile>(home, rings);
    if constexpr (kMasses == Masses::unit) {
#pragma unroll
      for (Point<Real>& body : home) banish_padding(body);
    }

#pragma unroll 1
    for (int ring = 0; ring < kPerLane; ++ring) {
      if ((too_near >> ring & 1U) != 0) continue;
      Point<Real> visitor = rings[ring][lane_];
      if constexpr (kMasses == Masses::unit) banish_padding(visitor);
      Pull<Real> pull{};
      circle<kPerLane, kUnroll, kMasses, kWithDepth>(home, sums_, form_ring(visitor), pull,
                                                     pass_.softening_squared,
                                                     LaterVisitors<kSameTile>{ring});
      if constexpr (kMasses == Masses::comparable) divide_by_mass(pull, rings[ring][lane_].mass);
      store(kVisitorSide, visitor_, ring, pull);
    }
    if constexpr (kMasses == Masses::comparable) {
#pragma unroll
      for (int i = 0; i < kPerLane; ++i) divide_by_mass(sums_[i], home[i].mass);
    }
    return too_near;
  }

  /// The slow way for single precision, which subtracts positions in double. It loads the home
  /// bodies a few at a time, so as to need no more registers than the quick way.
  __device__ __forceinline__ void meet_with_care(int ring) {
    constexpr int kAtOnce = std::min(kPerLane, 4);
    const Point<double>* visitors = form_ring(load(visitor_, ring));
    Pull<Real> pull{};
#pragma unroll
    for (int first = 0; first < kPerLane; first += kAtOnce) {
      // Another tile's visitors all count as coming after the home bodies.
      const int lead = is_same_tile() ? ring - first : kAtOnce;
      if (lead < 0) break;
      Point<double> home[kAtOnce];
#pragma unroll
      for (int i = 0; i < kAtOnce; ++i) home[i] = load(home_, first + i);
      circle<kAtOnce, 1, Masses::any, kWithDepth>(
          home, sums_ + first, visitors, pull, pass_.softening_squared, LaterVisitors<true>{lead});
    }
    store(kVisitorSide, visitor_, ring, pull);
  }

  [[nodiscard]] __device__ bool is_same_tile() const { return round_ == 0; }
  [[nodiscard]] __device__ bool is_own() const { return pass_.tiling.is_own(home_, round_); }

  __device__ void store_no_visitors() const {
    for (int ring = 0; ring < kPerLane; ++ring) store(kVisitorSide, visitor_, ring, {});
  }

  __device__ __forceinline__ void store_home() const {
#pragma unroll
    for (int i = 0; i < kPerLane; ++i) store(kHomeSide, home_, i, sums_[i]);
  }

 private:
  static constexpr bool kIsSingle = std::is_same_v<Real, float>;

  /// The home tile's box clears most rings at a glance; the rest are searched pair by pair.
  template <bool kSameTile>
  __device__ __forceinline__ unsigned find_near_rings(const Point<float>* home,
                                                      const Point<float> (*rings)[kWarp]) const {
    const Box box = box_round_warp<kPerLane>(home);
    const int visitors =
        std::min(kPerLane * kWarp, pass_.tiling.bodies - visitor_ * kPerLane * kWarp);
    unsigned near = 0;
#pragma unroll 1
    for (int ring = 0; ring * kWarp < visitors; ++ring) {
      if (__any_sync(kWholeWarp, box.is_too_near(rings[ring][lane_], pass_.softening_squared)) &&
          has_near_pair<kPerLane>(home, rings[ring], pass_.softening_squared,
                                  LaterVisitors<kSameTile>{ring})) {
        near |= 1U << ring;
      }
    }
    return near;
  }

  /// This lane's body among the `index`th 32 of a tile.
  [[nodiscard]] __device__ Point<double> load(int tile, int index) const {
    return pass_.tiling.point(pass_.points, tile, index * kWarp + lane_);
  }

  __device__ void store(int side, int tile, int index, const Pull<Real>& pull) const {
    const std::size_t slots = pass_.tiling.slots();
    const unsigned first_array = (blockIdx.y * kSides + side) * kPullComponents;
    Real* x = pass_.rows + first_array * slots + (tile * kPerLane + index) * kWarp + lane_;
    x[0] = pull.x;
    x[slots] = pull.y;
    x[2 * slots] = pull.z;
    if constexpr (kWithDepth) x[3 * slots] = pull.depth;
  }

  const Pass<Real>& pass_;
  int lane_;
  int home_;
  int round_;
  int visitor_;
  Pull<Real> sums_[kPerLane] = {};
};

/// The grid is tiles by rounds, and a block is one warp. kResidentWarps caps the registers.
template <class Real, int kPerLane, int kUnroll, int kResidentWarps, Masses kMasses,
          bool kWithDepth>
__global__ void __launch_bounds__(kWarp, kResidentWarps) meet_tiles(const Pass<Real> pass) {
  __shared__ Point<Real> rings[kPerLane][kWarp];
  Meeting<Real, kPerLane, kWithDepth> meeting(pass);
  unsigned too_near = 0;
  if (!meeting.is_own()) {
    meeting.store_no_visitors();
  } else if (meeting.is_same_tile()) {
    too_near = meeting.template meet_quickly<true, 1, Masses::any>(rings);
  } else {
    too_near = meeting.template meet_quickly<false, kUnroll, kMasses>(rings);
  }
  if constexpr (std::is_same_v<Real, float>) {
    for (; too_near != 0; too_near &= too_near - 1)
      meeting.meet_with_care(__ffs(static_cast<int>(too_near)) - 1);
  }
  meeting.store_home();
}

}  // namespace maxton::nbody::gpu
