// The sparse state is stored as one list, by z, y and x, so that it does not depend on the split.

#include <numeric>

#include "solver/fdtd/stepping/checkpoint.hpp"

namespace maxton::fdtd {
namespace {

/// Where each of this rank's slots starts among the values that all ranks have in one plane.
std::vector<std::int64_t> places_in_plane(std::span<const Slot> slots, const IndexBox& live,
                                          const Ranks& ranks) {
  const auto cell_of = [&](const Slot& slot) {
    return std::int64_t{slot.cell[1]} * live[0].size() + slot.cell[0];
  };
  std::vector<double> next(std::int64_t{live[0].size()} * live[1].size());
  for (const Slot& slot : slots) next[cell_of(slot)] += slot.count;
  ranks.sum(next);
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0.0);
  std::vector<std::int64_t> places;
  for (const Slot& slot : slots) {
    places.push_back(static_cast<std::int64_t>(next[cell_of(slot)]));
    next[cell_of(slot)] += slot.count;
  }
  return places;
}

}  // namespace

template <class Real>
void transfer_sparse_state(Engine<Real>& engine, const Grid& grid, const IndexBox& owned,
                           const Ranks& ranks, Archive& archive) {
  const SparseLists<Real>& lists = engine.model().sparse();
  const IndexBox live = grid.live();
  const auto slots_of = [&](int z) {
    return lists.slots_in({owned[0], owned[1], owned[2] & Range{z, z + 1}});
  };
  std::vector<double> sizes(live[2].size());
  for (int z = owned[2].begin; z < owned[2].end && lists.values() > 0; ++z) {
    for (const Slot& slot : slots_of(z)) sizes[z] += slot.count;
  }
  ranks.sum(sizes);
  const auto total = static_cast<std::int64_t>(std::reduce(sizes.begin(), sizes.end()));
  if (total == 0) return;

  const int parts = engine.model().domain().parts;
  const bool loads = archive.is_loading();
  std::vector<Real> state(parts * lists.values());
  if (!loads) engine.copy_sparse(state, Direction::pack);
  std::int64_t start = 0;
  for (int z = live[2].begin; z < live[2].end; ++z) {
    const auto size = static_cast<std::int64_t>(sizes[z]);
    if (size == 0) continue;
    const std::vector<Slot> slots = slots_of(z);
    const std::vector<std::int64_t> places = places_in_plane(slots, live, ranks);
    std::vector<Real> plane(parts * size);
    const auto for_each_value = [&](const auto& visit) {
      for (int part = 0; part < parts; ++part) {
        for (std::size_t i = 0; i < slots.size(); ++i) {
          for (std::int64_t k = 0; k < slots[i].count; ++k) {
            visit(state[part * lists.values() + slots[i].first + k * slots[i].stride],
                  plane[part * size + places[i] + k]);
          }
        }
      }
    };
    if (!loads) {
      for_each_value([](Real own, Real& stored) { stored = own; });
      // One rank has each value and the others zero, so the sum is exact.
      ranks.sum(plane);
    }
    const std::int64_t count = loads || ranks.is_first() ? size : 0;
    archive.block("media", {{parts, total}, {0, start}, {parts, count}},
                  std::span(plane).first(parts * count));
    if (loads) for_each_value([](Real& own, Real stored) { own = stored; });
    start += size;
  }
  if (loads) engine.copy_sparse(state, Direction::unpack);
}

template void transfer_sparse_state(Engine<float>&, const Grid&, const IndexBox&, const Ranks&,
                                    Archive&);
template void transfer_sparse_state(Engine<double>&, const Grid&, const IndexBox&, const Ranks&,
                                    Archive&);

}  // namespace maxton::fdtd
