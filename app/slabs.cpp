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

/// The points of a box, less those in a gap along each axis.
struct Points {
  IndexBox box;
  IndexBox gap{};

  [[nodiscard]] std::int64_t place_of(const Index3& point) const {
    std::int64_t place = 0;
    for (const int a : {2, 1, 0}) {
      const int skipped = point[a] < gap[a].begin ? 0 : gap[a].size();
      place = place * (box[a].size() - gap[a].size()) + point[a] - box[a].begin - skipped;
    }
    return place;
  }
  /// The boxes that the gaps leave.
  [[nodiscard]] std::vector<IndexBox> pieces() const {
    std::vector<IndexBox> all = {box};
    for (int a = 0; a < 3; ++a) {
      for (std::size_t i = 0, count = all.size(); i < count && !gap[a].empty(); ++i) {
        all.push_back(all[i]);
        all[i][a].end = gap[a].begin;
        all.back()[a].begin = gap[a].end;
      }
    }
    return all;
  }
};

/// The vectors at some points, x fastest.
template <class Real>
struct Vectors {
  Points points;
  Real* values;

  [[nodiscard]] Real* at(int x, int y, int z) const {
    return values + 3 * points.place_of({x, y, z});
  }
};

template <class From, class To>
void copy_overlap(const Vectors<From>& from, const Vectors<To>& to) {
  for (const IndexBox& piece : from.points.pieces()) {
    const auto [x, y, z] = intersection(piece, to.points.box);
    for (int k = z.begin; k < z.end && !x.empty(); ++k) {
      for (int j = y.begin; j < y.end; ++j) {
        std::copy_n(from.at(x.begin, j, k), 3 * x.size(), to.at(x.begin, j, k));
      }
    }
  }
}

/// Every rank's box, as it has the values and as it is to have them.
struct Move {
  std::vector<Points> parts;
  std::vector<IndexBox> slabs;
};

template <class Real>
std::vector<Real> move_values(std::span<const Real> values, const Move& move, const Ranks& ranks) {
  const int me = ranks.rank();
  const Vectors<const Real> part{move.parts[me], values.data()};
  std::vector<Real> gathered(3 * volume(move.slabs[me]));
  const Vectors<Real> slab{{move.slabs[me]}, gathered.data()};

  std::deque<std::vector<Real>> parcels;
  const auto add_parcel = [&](std::vector<Message>& messages, int peer, const IndexBox& box) {
    auto& parcel = parcels.emplace_back(3 * volume(box));
    if (!parcel.empty()) messages.push_back({peer, std::as_writable_bytes(std::span(parcel))});
    return Vectors<Real>{{box}, parcel.data()};
  };
  std::vector<Message> sends;
  std::vector<Message> receives;
  std::vector<Vectors<Real>> arrivals;
  for (int peer = 0; peer < ranks.size(); ++peer) {
    if (peer == me) continue;
    for (const IndexBox& piece : part.points.pieces()) {
      copy_overlap(part, add_parcel(sends, peer, intersection(piece, move.slabs[peer])));
    }
    for (const IndexBox& piece : move.parts[peer].pieces()) {
      arrivals.push_back(add_parcel(receives, peer, intersection(piece, move.slabs[me])));
    }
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
  Move move{.parts = ranks.gather_one(Points{frame.part, frame.gap}),
            .slabs = slabs_of(frame, ranks.size())};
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
  frame.gap = {};
  frame.storage = std::make_shared<decltype(owners)>(std::move(owners));
  return frame;
}

}  // namespace maxton::app
