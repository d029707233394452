#include "solver/fdtd/stepping/halo.hpp"

namespace maxton::fdtd {
namespace {

/// Visits each box of the receiver's halo that repeats cells of the sender, with the distance from
/// those cells to it.
template <class Visit>
void for_each_overlap(const Grid& grid, const IndexBox& sender, const IndexBox& receiver, int depth,
                      const Visit& visit) {
  const IndexBox reach = reach_of(grid, receiver, depth);
  IndexBox periods;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    periods[a] = Range{0, 1}.grown(axis.periodic() ? ceil_div(depth, axis.cells) : 0);
  }
  for_each_index(periods, [&](Index3 shift) {
    for (int a = 0; a < 3; ++a) shift[a] *= grid.axes[a].cells;
    const IndexBox cells = intersection(reach, moved(sender, shift));
    if (volume(cells) > 0 && volume(intersection(cells, receiver)) == 0) visit(cells, shift);
  });
}

/// Lays out all that some cells hold, from `values` on: first the real parts, then any imaginary.
void add_cells(const Grid& grid, const IndexBox& cells, const HaloPlan::Sparse& sparse,
               std::vector<Parcel>& parcels, std::vector<Pick>& picks, std::int64_t& values) {
  const std::vector<Slot> slots = sparse.values > 0 ? sparse.slots_in(cells) : std::vector<Slot>();
  for (int half = 0; half < (grid.is_complex() ? 2 : 1); ++half) {
    for (int part = 0; part < kRealParts; ++part) {
      const Parcel parcel{half * kRealParts + part, kStateParts[part].within(cells, grid), values};
      if (parcel.values() == 0) continue;
      parcels.push_back(parcel);
      values += parcel.values();
    }
    for (const Slot& slot : slots) {
      for (std::int64_t k = 0; k < slot.count; ++k) {
        picks.push_back({half * sparse.values + slot.first + k * slot.stride, values++});
      }
    }
  }
}

}  // namespace

HaloPlan::HaloPlan(const Grid& grid, const Decomposition& decomposition, int rank, int depth,
                   const Sparse& sparse) {
  const IndexBox mine = decomposition.owned_by(rank);
  for (int peer = 0; peer < decomposition.ranks(); ++peer) {
    const IndexBox theirs = decomposition.owned_by(peer);
    Link link{peer, {values_sent, 0}, {values_received, 0}};
    for_each_overlap(grid, mine, theirs, depth, [&](const IndexBox& cells, const Index3& shift) {
      const std::int64_t start = values_sent;
      add_cells(grid, moved(cells, {-shift[0], -shift[1], -shift[2]}), sparse, outgoing, picked_out,
                values_sent);
      double phase = 0;
      for (int a = 0; a < 3; ++a) phase += grid.axes[a].phase * shift[a] / grid.axes[a].cells;
      if (phase == 0) return;
      turns.push_back(
          {start, static_cast<int>((values_sent - start) / 2), std::cos(phase), std::sin(phase)});
      longest_turn = std::max(longest_turn, turns.back().count);
    });
    for_each_overlap(grid, theirs, mine, depth,
                     [&](const IndexBox& cells, const Index3& /*shift*/) {
                       add_cells(grid, cells, sparse, incoming, picked_in, values_received);
                     });
    link.sent.count = values_sent - link.sent.offset;
    link.received.count = values_received - link.received.offset;
    if (link.sent.count > 0) links.push_back(link);
  }
}

}  // namespace maxton::fdtd
