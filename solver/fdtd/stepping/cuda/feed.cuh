#pragma once

#include "solver/fdtd/stepping/cuda/window.cuh"

namespace maxton::fdtd::gpu {

enum Component : std::uint8_t { kEx, kEy, kEz, kHx, kHy, kHz };

/// Supplies a march with each plane's inputs, in the two halves that it works in. Fields go to the
/// first stage. Absorber memories and coefficients move on from stage to stage with their plane.
template <class Real, TileKind kKind>
class Feed {
 public:
  static constexpr PatchShape kShape = patch_shape(kKind, sizeof(Real));
  using Place = Window<Real, kShape.columns, kShape.rows>;
  using Values = typename Place::Values;
  using Stages = std::array<Values, kSweepDepth>;

  static constexpr int kSlots =
      inputs_per_cell(kKind) + (kKind.content == Content::uniform ? 0 : 1);
  static constexpr int kSharedBytes = kSlots * sizeof(Values) * kTileThreads;

  /// Leaves Ex and Ey of the first plane in `fields`, and the rest of it on its way.
  MAXTON_DEVICE void start(Place& window, int front) {
    window.order_field(kEx, kEx, front);
    window.order_field(kEy, kEy, front);
    if constexpr (kVaries) window.order_entries(kEntrySlot, front);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    fields[kEx] = window.take(kEx);
    fields[kEy] = window.take(kEy);
    if constexpr (kVaries) window.take_entries(kEntrySlot, front);
    normal<false>(window, front);
    tangential<false>(window, front);
  }

  /// Each takes what has arrived for `front`, and orders the same for the plane after.
  MAXTON_DEVICE void next_normal(Place& window, int front) {
    __pipeline_wait_prior(1);
    normal<true>(window, front + 1);
  }
  MAXTON_DEVICE void next_tangential(Place& window, int front) {
    __pipeline_wait_prior(1);
    if constexpr (kVaries) window.take_entries(kEntrySlot, front + 1);
    tangential<true>(window, front + 1);
  }

  std::array<Values, kComponents> fields;
  std::array<std::array<Stages, kMemoriesPerAxis>, 3> memory{};
  std::array<Stages, 3> gain{};
  std::array<Stages, 3> keep{};

 private:
  static constexpr bool kVaries = kKind.content != Content::uniform;
  static constexpr int kFirstMediumSlot = inputs_per_cell({kKind.absorbers});
  static constexpr int kEntrySlot = inputs_per_cell(kKind);

  template <bool kTake>
  MAXTON_DEVICE void normal(const Place& window, int front) {
    field<kTake, kEz>(window, front);
    field<kTake, kHz>(window, front);
    derivative<kTake, kHy, 0>(window, front - 1);
    derivative<kTake, kHx, 1>(window, front - 1);
    derivative<kTake, kEy, 0>(window, front);
    derivative<kTake, kEx, 1>(window, front);
    medium<kTake, kEz>(window);
    __pipeline_commit();
  }

  template <bool kTake>
  MAXTON_DEVICE void tangential(const Place& window, int front) {
    field<kTake, kEx>(window, front + 1);
    field<kTake, kEy>(window, front + 1);
    field<kTake, kHx>(window, front);
    field<kTake, kHy>(window, front);
    derivative<kTake, kEz, 0>(window, front);
    derivative<kTake, kHz, 0>(window, front);
    derivative<kTake, kEz, 1>(window, front);
    derivative<kTake, kHz, 1>(window, front);
    derivative<kTake, kEx, 2>(window, front);
    derivative<kTake, kEy, 2>(window, front);
    derivative<kTake, kHx, 2>(window, front);
    derivative<kTake, kHy, 2>(window, front);
    medium<kTake, kEx>(window);
    medium<kTake, kEy>(window);
    if constexpr (kVaries) window.order_entries(kEntrySlot, front + 1);
    __pipeline_commit();
  }

  template <bool kTake, int kComponent>
  MAXTON_DEVICE void field(const Place& window, int z) {
    if constexpr (kTake) fields[kComponent] = window.take(kComponent);
    window.order_field(kComponent, kComponent, z);
  }

  template <bool kTake, int kComponent, int kAxis>
  MAXTON_DEVICE void derivative(const Place& window, int z) {
    if constexpr (kKind.absorbs(kAxis)) {
      constexpr int kWhich = memory_of(kComponent, kAxis);
      constexpr int kSlot = inputs_per_cell({kKind.absorbers & ((1U << kAxis) - 1)}) + kWhich;
      if constexpr (kTake) push(memory[kAxis][kWhich], window.take(kSlot));
      window.order_memory(kSlot, kAxis, kWhich, z);
    }
  }

  template <bool kTake, int kAxis>
  MAXTON_DEVICE void medium(const Place& window) {
    unrolled<kKind.varying_coefficients()>([&](int which) {
      const int slot = kFirstMediumSlot + 3 * which + kAxis;
      if constexpr (kTake) push(which == 0 ? gain[kAxis] : keep[kAxis], window.take(slot));
      window.order_medium(slot, which == 0 ? gain_at(kAxis) : keep_at(kAxis));
    });
  }

  static MAXTON_DEVICE void push(Stages& stages, const Values& newest) {
    unrolled<kSweepDepth - 1>(
        [&](int i) { stages[kSweepDepth - 1 - i] = stages[kSweepDepth - 2 - i]; });
    stages[0] = newest;
  }
};

}  // namespace maxton::fdtd::gpu
