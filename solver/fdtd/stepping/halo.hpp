#pragma once

#include <functional>
#include <span>

#include "solver/fdtd/stepping/decomposition.hpp"
#include "solver/fdtd/stepping/parcel.hpp"
#include "solver/fdtd/stepping/sparse_lists.hpp"

namespace maxton::fdtd {

/// A run of values in a buffer.
struct Stretch {
  std::int64_t offset = 0;
  std::int64_t count = 0;

  template <class Real>
  [[nodiscard]] std::span<std::byte> bytes_in(Real* buffer) const {
    return std::as_writable_bytes(std::span(buffer + offset, count));
  }
};

/// What passes between this rank and one other, or between its own periodic sides.
struct Link {
  int peer = 0;
  Stretch sent;
  Stretch received;
};

/// How one rank's halos are refilled: it packs `outgoing` into one buffer, trades stretches of it
/// over each link, and unpacks `incoming` from another. Edges and corners go in the same round.
struct HaloPlan {
  /// The sparse state has `values` for each part of the fields.
  struct Sparse {
    std::int64_t values;
    std::function<std::vector<Slot>(const IndexBox&)> slots_in;
  };

  HaloPlan(const Grid& grid, const Decomposition& decomposition, int rank, int depth,
           const Sparse& sparse = {});

  std::vector<Parcel> outgoing;
  std::vector<Parcel> incoming;
  std::vector<Pick> picked_out;
  std::vector<Pick> picked_in;
  /// Of the outgoing buffer.
  std::vector<PhaseTurn> turns;
  int longest_turn = 0;
  std::vector<Link> links;
  std::int64_t values_sent = 0;
  std::int64_t values_received = 0;
};

}  // namespace maxton::fdtd
