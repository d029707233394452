#include "solver/fdtd/stepping/checkpoint.hpp"

#include <algorithm>
#include <stdexcept>

namespace maxton::fdtd {
namespace {

constexpr std::int64_t kMostCellsAtOnce = 1 << 21;

/// Keeps whole rows, and whole planes where it can, since those lie together in a file.
void cut_up(const IndexBox& cells, std::vector<IndexBox>& pieces) {
  if (volume(cells) <= kMostCellsAtOnce) {
    pieces.push_back(cells);
    return;
  }
  for (const IndexBox& half : halves(cells, cells[2].size() > 1 ? 2 : 1)) cut_up(half, pieces);
}

Block block_of(const IndexBox& cells, const IndexBox& whole, int components) {
  Block block{
      {whole[2].size(), whole[1].size(), components, whole[0].size()}, {0, 0, 0, 0}, {0, 0, 0, 0}};
  if (volume(cells) > 0) {
    block.offset = {cells[2].begin - whole[2].begin, cells[1].begin - whole[1].begin, 0,
                    cells[0].begin - whole[0].begin};
    block.count = {cells[2].size(), cells[1].size(), components, cells[0].size()};
  }
  return block;
}

}  // namespace

template <class Real>
void transfer_state(Engine<Real>& engine, const Grid& grid, const IndexBox& owned,
                    const Ranks& ranks, Archive& archive) {
  std::int64_t row_axis = grid.axes[0].stated;
  archive.value("row_axis", row_axis);
  if (row_axis != grid.axes[0].stated)
    throw std::runtime_error("the checkpoint's axes do not match its scene");
  std::vector<Real> values;
  for (int number = 0; number < engine.model().domain().parts * kRealParts; ++number) {
    const StatePart& part = kStateParts[number % kRealParts];
    const std::string name = (number < kRealParts ? "" : "imaginary_") + std::string(part.name);
    const IndexBox whole = part.within(grid.live(), grid);
    if (volume(whole) == 0) continue;
    std::vector<IndexBox> pieces;
    cut_up(intersection(whole, owned), pieces);
    // Every rank makes as many calls as the busiest.
    pieces.resize(std::ranges::max(ranks.gather_one(pieces.size())));
    for (const IndexBox& cells : pieces) {
      const Parcel parcel{number, cells};
      values.resize(parcel.values());
      if (!values.empty() && !archive.is_loading()) engine.copy(parcel, values, Direction::pack);
      archive.block(name, block_of(cells, whole, part.components), std::span(values));
      if (!values.empty() && archive.is_loading()) engine.copy(parcel, values, Direction::unpack);
    }
  }
  transfer_sparse_state(engine, grid, owned, ranks, archive);
  if (archive.is_loading()) engine.refill_halos();
}

template void transfer_state(Engine<float>&, const Grid&, const IndexBox&, const Ranks&, Archive&);
template void transfer_state(Engine<double>&, const Grid&, const IndexBox&, const Ranks&, Archive&);

}  // namespace maxton::fdtd
