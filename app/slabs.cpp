#include "app/slabs.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <utility>

#include "viz/pieces.hpp"

namespace maxton::app {
namespace {

/// A smaller slab is not worth a file.
constexpr std::int64_t kFewestPoints = 16384;

/// The vectors at the points of a box, x fastest.
template <class Real>
struct Vectors {
  IndexBox box;
  Real* values;

  [[nodiscard]] Real* at(int x, int y, int z) const {
    const std::int64_t row = std::int64_t{z - box[2].begin} * box[1].size() + (y - box[1].begin);
    return values + 3 * (row * box[0].size() + (x - box[0].begin));
  }
};

template <class From, class To>
void copy_overlap(const Vectors<From>& from, const Vectors<To>& to) {
  const IndexBox shared = intersection(from.box, to.box);
  if (volume(shared) == 0) return;
  const auto& [x, y, z] = shared;
  for (int k = z.begin; k < z.end; ++k) {
    for (int j = y.begin; j < y.end; ++j) {
      std::copy_n(from.at(x.begin, j, k), 3 * x.size(), to.at(x.begin, j, k));
    }
  }
}

/// Every rank's box, as it has the values and as it is to have them.
struct Move {
  std::vector<IndexBox> parts;
  std::vector<IndexBox> slabs;
};

template <class Real>
std::vector<Real> move_values(std::span<const Real> values, const Move& move, const Ranks& ranks) {
  const int me = ranks.rank();
  const Vectors<const Real> part{move.parts[me], values.data()};
  std::vector<Real> gathered(3 * volume(move.slabs[me]));
  const Vectors<Real> slab{move.slabs[me], gathered.data()};

  std::deque<std::vector<Real>> parcels;
  const auto add_parcel = [&](std::vector<Message>& messages, int peer, const IndexBox& box) {
    auto& parcel = parcels.emplace_back(3 * volume(box));
    if (!parcel.empty()) messages.push_back({peer, std::as_writable_bytes(std::span(parcel))});
    return Vectors<Real>{box, parcel.data()};
  };
  std::vector<Message> sends;
  std::vector<Message> receives;
  std::vector<Vectors<Real>> arrivals;
  for (int peer = 0; peer < ranks.size(); ++peer) {
    if (peer == me) continue;
    copy_overlap(part, add_parcel(sends, peer, intersection(part.box, move.slabs[peer])));
    arrivals.push_back(add_parcel(receives, peer, intersection(move.parts[peer], slab.box)));
  }
  ranks.exchange(sends, receives);
  copy_overlap(part, slab);
  for (const Vectors<Real>& arrival : arrivals) copy_overlap(arrival, slab);
  return gathered;
}

}  // namespace

std::vector<IndexBox> slabs_of(const GridFrame& frame, int ranks) {
  const IndexBox whole = viz::all_points_of(frame);
  const auto wanted = std::clamp<std::int64_t>(volume(whole) / kFewestPoints, 1, ranks);
  int axis = 2;
  for (const int faster : {1, 0}) {
    if (whole[axis].size() <= wanted && whole[faster].size() > whole[axis].size()) axis = faster;
  }
  const std::int64_t gaps = whole[axis].size() - 1;
  const std::int64_t count = std::clamp<std::int64_t>(gaps, 1, wanted);
  std::vector<IndexBox> slabs(count, whole);
  for (int i = 0; i < count; ++i) {
    slabs[i][axis] = {static_cast<int>(gaps * i / count),
                      static_cast<int>(gaps * (i + 1) / count) + 1};
  }
  return slabs;
}

GridFrame gather_slab(GridFrame frame, const Ranks& ranks) {
  if (ranks.size() == 1) return frame;
  std::exchange(frame.wait, [] {})();
  Move move{.parts = ranks.gather_one(frame.part), .slabs = slabs_of(frame, ranks.size())};
  move.slabs.resize(ranks.size());
  // Keeping the solver's buffer makes it wait for a slow disk, as it does on one rank.
  std::vector<std::shared_ptr<const void>> owners{frame.storage};
  for (GridField& field : frame.fields) {
    std::visit(
        [&]<class Real>(std::span<const Real>& values) {
          const auto slab = std::make_shared<std::vector<Real>>(move_values(values, move, ranks));
          values = *slab;
          owners.push_back(slab);
        },
        field.values);
  }
  frame.part = move.slabs[ranks.rank()];
  frame.storage = std::make_shared<decltype(owners)>(std::move(owners));
  return frame;
}

}  // namespace maxton::app
