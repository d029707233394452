#include "solver/fdtd/stepping/cuda/zone.hpp"

#include <limits>

namespace maxton::fdtd::gpu {
namespace {

/// A tile stalls on each plane that has sites, which is bearable for this many in a column.
constexpr int kFewPlanes = 3;

/// The cells whose E reads a cell's H in the same step.
std::array<Index3, 4> readers_of(const Index3& cell) {
  const auto [x, y, z] = cell;
  return {{cell, {x + 1, y, z}, {x, y + 1, z}, {x, y, z + 1}}};
}

template <class Real, class Visit>
void for_each_special(const Model<Real>& model, const Visit& visit) {
  model.sparse().for_each_cells(visit);
  const Lattice<Real> lattice = model.lattice();
  const IndexBox& reach = model.domain().reach;
  const auto visit_readers = [&](const Index3& face) {
    for (const Index3& cell : readers_of(face)) visit(cell, 1);
  };
  for (const auto& [value, column] : model.drive().driven()) {
    for (const int side : {-kFewPlanes, kFewPlanes}) {
      const Index3 other = {value.cell[0], value.cell[1], value.cell[2] + side};
      if (contains(reach, other) &&
          lattice.sites.at(other)[value.component * kBrickWidth].drive != Site::kNone) {
        value.component < kMagnetic ? visit(value.cell, 1) : visit_readers(value.cell);
      }
    }
  }
  if (lattice.faces.table == nullptr) return;
  for_each_index(bricks_over(reach), [&](const Index3& brick) {
    if (lattice.faces.entry_of(brick) == 0) return;
    for_each_index(intersection(cells_of(brick), reach), [&](const Index3& cell) {
      const Real* gains = lattice.faces.at(cell);
      if (gains[gain_at(0)] == 1 && gains[gain_at(1)] == 1 && gains[gain_at(2)] == 1) return;
      visit_readers(cell);
    });
  });
}

template <class Real>
CellSet special_cells(const Model<Real>& model) {
  constexpr int kFar = std::numeric_limits<int>::max() / 4;
  IndexBox bounds;
  bounds.fill({kFar, -kFar});
  for_each_special(model, [&](const Index3& first, unsigned /*cells*/) {
    for (int a = 0; a < 3; ++a) {
      bounds[a] = {std::min(bounds[a].begin, first[a]),
                   std::max(bounds[a].end, first[a] + (a == 0 ? kBrickWidth : 1))};
    }
  });
  CellSet set(volume(bounds) == 0 ? IndexBox{} : grown(bounds, 2 * kSweepDepth));
  for_each_special(model, [&](const Index3& first, unsigned cells) { set.add(first, cells); });
  return set;
}

}  // namespace

CellSet::CellSet(const IndexBox& box)
    : box_{box[0].aligned(kWordCells), box[1], box[2]}, words_(volume(box_) / kWordCells) {}

std::int64_t CellSet::place_of(const Index3& cell) const {
  const std::int64_t row =
      std::int64_t{cell[2] - box_[2].begin} * box_[1].size() + (cell[1] - box_[1].begin);
  return (row * box_[0].size() + (cell[0] - box_[0].begin)) / kWordCells;
}

CellSet::Word CellSet::word_at(const Index3& cell) const {
  return maxton::contains(box_, cell) ? words_[place_of(cell)] : 0;
}

void CellSet::add(const Index3& first, unsigned cells) {
  words_[place_of(first)] |= Word{cells} << wrap(first[0], kWordCells);
}

bool CellSet::contains(const Index3& cell) const {
  return (word_at(cell) >> wrap(cell[0], kWordCells) & 1) != 0;
}

bool CellSet::covers(const IndexBox& cells) const {
  if (volume(cells) == 1) return contains({cells[0].begin, cells[1].begin, cells[2].begin});
  return std::ranges::all_of(halves(cells), [&](const IndexBox& half) { return covers(half); });
}

void CellSet::spread(int side) {
  std::vector<Word> wider(words_.size());
#pragma omp parallel for schedule(static) if (words_.size() > 100'000)
  for (int z = box_[2].begin; z < box_[2].end; ++z) {
    for (int y = box_[1].begin; y < box_[1].end; ++y) {
      for (int x = box_[0].begin; x < box_[0].end; x += kWordCells) {
        const Word own = word_at({x, y, z});
        const Word before = word_at({x - side * kWordCells, y, z});
        const Word moved = side > 0 ? own << 1 | before >> (kWordCells - 1)
                                    : own >> 1 | before << (kWordCells - 1);
        wider[place_of({x, y, z})] =
            own | moved | word_at({x, y - side, z}) | word_at({x, y, z - side});
      }
    }
  }
  words_ = std::move(wider);
}

std::vector<Segment> CellSet::segments(const IndexBox& within) const {
  const IndexBox box = intersection(box_, within);
  std::vector<Segment> segments;
  for (int z = box[2].begin; z < box[2].end; ++z) {
    for (int y = box[1].begin; y < box[1].end; ++y) {
      for (int x = round_down(box[0].begin, kSegmentCells); x < box[0].end; x += kSegmentCells) {
        const Range lanes = box[0].moved(-x) & Range{0, kSegmentCells};
        const auto cells =
            static_cast<unsigned>(words_[place_of({x, y, z})] >> wrap(x, kWordCells)) &
            ((1U << lanes.end) - (1U << lanes.begin));
        if (cells != 0) segments.push_back({{x, y, z}, cells});
      }
    }
  }
  return segments;
}

template <class Real>
Zone::Zone(const Model<Real>& model) : special(special_cells(model)), spoiled(special) {
  // H reads the E ahead of it, and E the H behind it.
  for (int step = 1; step < kSweepDepth; ++step) {
    spoiled.spread(-1);
    spoiled.spread(1);
  }
  CellSet needed = spoiled;
  for (int pass = 2 * kSweepDepth - 1; pass >= 0; --pass) {
    passes[pass] = needed.segments(model.domain().reach);
    needed.spread(pass % 2 == 1 ? -1 : 1);
  }
}

bool Zone::excuses(const YeeValue& value) const {
  const auto is_special = [&](const Index3& cell) { return special.contains(cell); };
  return value.component < kMagnetic ? is_special(value.cell)
                                     : std::ranges::all_of(readers_of(value.cell), is_special);
}

template Zone::Zone(const Model<float>&);
template Zone::Zone(const Model<double>&);

}  // namespace maxton::fdtd::gpu
