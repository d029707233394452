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

void add_parcels(const Grid& grid, const IndexBox& cells, std::vector<Parcel>& parcels,
                 std::int64_t& values) {
  for (int part = 0; part < std::ssize(kStateParts); ++part) {
    const Parcel parcel{part, kStateParts[part].within(cells, grid), values};
    if (parcel.values() == 0) continue;
    parcels.push_back(parcel);
    values += parcel.values();
  }
}

}  // namespace

HaloPlan::HaloPlan(const Grid& grid, const Decomposition& decomposition, int rank, int depth) {
  const IndexBox mine = decomposition.owned_by(rank);
  for (int peer = 0; peer < decomposition.ranks(); ++peer) {
    const IndexBox theirs = decomposition.owned_by(peer);
    Link link{peer, {values_sent, 0}, {values_received, 0}};
    for_each_overlap(grid, mine, theirs, depth, [&](const IndexBox& cells, const Index3& shift) {
      add_parcels(grid, moved(cells, {-shift[0], -shift[1], -shift[2]}), outgoing, values_sent);
    });
    for_each_overlap(grid, theirs, mine, depth,
                     [&](const IndexBox& cells, const Index3& /*shift*/) {
                       add_parcels(grid, cells, incoming, values_received);
                     });
    link.sent.count = values_sent - link.sent.offset;
    link.received.count = values_received - link.received.offset;
    if (link.sent.count > 0) links.push_back(link);
  }
}

}  // namespace maxton::fdtd
