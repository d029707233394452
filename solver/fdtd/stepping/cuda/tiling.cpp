#include "solver/fdtd/stepping/cuda/tiling.hpp"

#include <cmath>
#include <optional>
#include <tuple>

namespace maxton::fdtd::gpu {
namespace {

/// Planes that a tile goes through without a result, while its stages fill and drain.
constexpr int kIdlePlanes = 2 * kSweepDepth;

/// The longest of the equal parts, each at most `most` long, that a length falls into.
int even_part(int length, int most) { return ceil_div(length, ceil_div(length, most)); }

/// Tiles that run side by side share their rims through the cache. Plain ones keep in step best,
/// so they go first, and the thin ones in the z absorber fill the gaps at the end.
auto running_order(const Tile& tile) {
  const int group = tile.kind == TileKind{} ? 0 : tile.kind.absorbs(2) ? 2 : 1;
  return std::tuple(group, tile.owned[2].begin, tile.owned[1].begin, tile.owned[0].begin);
}

template <class Real>
class Tiler {
 public:
  Tiler(const Domain& domain, const Lattice<Real>& lattice, const Zone& zone)
      : domain_(domain), lattice_(lattice), zone_(zone) {}

  [[nodiscard]] std::vector<Tile> cut(int multiprocessors) {
    std::vector<Tile> tiles;
    for (const Range z : z_spans(multiprocessors)) {
      for (const Range x : x_spans()) cut_along_y(x, z, tiles);
    }
    std::erase_if(tiles, [&](const Tile& tile) { return zone_.spoiled.covers(tile.owned); });
    std::ranges::sort(tiles, {}, running_order);
    return tiles;
  }

 private:
  static PatchShape shape_of(TileKind kind) { return patch_shape(kind, sizeof(Real)); }

  /// The cells of an axis that a tile can own without its rim entering the absorber.
  [[nodiscard]] Range interior(int axis) const {
    return domain_.clear[axis].grown(-kSweepDepth) & domain_.owned[axis];
  }

  [[nodiscard]] bool absorbs(int axis, Range span) const {
    return span.begin < interior(axis).begin || span.end > interior(axis).end;
  }

  [[nodiscard]] std::vector<Range> x_spans() const {
    const int narrow = shape_of({.absorbers = 1}).owned_width();
    const int wide = shape_of({}).owned_width();
    const Range all = domain_.owned[0];
    const Range inner = interior(0);
    // Two tiles must not write one sector of memory.
    constexpr int kMultiple = kSector / sizeof(Real);
    const int wide_end = inner.end >= all.end ? all.end
                                              : std::min(round_down(inner.end, kMultiple),
                                                         round_up(all.end - narrow, kMultiple));
    std::vector<Range> spans;
    for (int x = all.begin; x < all.end; x = spans.back().end) {
      const bool is_wide = x >= inner.begin && x < wide_end;
      spans.push_back({x, is_wide ? std::min(x + wide, wide_end) : std::min(x + narrow, all.end)});
    }
    return spans;
  }

  [[nodiscard]] std::vector<Range> z_spans(int multiprocessors) const {
    const Range all = domain_.owned[2];
    const Range inner = interior(2);
    // Deep tiles waste less on idle planes; shallow ones leave fewer multiprocessors waiting for
    // the last tile. This depth makes the two losses about equal.
    const double columns = static_cast<double>(x_spans().size()) *
                           ceil_div(domain_.owned[1].size(), shape_of({}).owned_height());
    const int depth = static_cast<int>(
        std::ceil(std::sqrt(kIdlePlanes * columns * all.size() / multiprocessors)));
    std::vector<Range> spans;
    for (int z = all.begin; z < all.end; z = spans.back().end) {
      const int end = inner.empty() || z >= inner.end ? all.end
                      : z < inner.begin               ? inner.begin
                                                      : inner.end;
      spans.push_back(
          {z, z + even_part(end - z, std::clamp(depth, 3 * kIdlePlanes, kDeepestTile))});
    }
    return spans;
  }

  void cut_along_y(Range x, Range z, std::vector<Tile>& tiles) {
    const Range all = domain_.owned[1];
    const Range inner = interior(1);
    const unsigned across = (absorbs(0, x) ? 1U : 0U) | (absorbs(2, z) ? 4U : 0U);
    const int absorbing_height = shape_of({.absorbers = across | 2U}).owned_height();
    const int inner_end =
        inner.end >= all.end ? all.end : std::min(inner.end, all.end - absorbing_height);
    for (int y = all.begin; y < all.end; y = tiles.back().owned[1].end) {
      const bool is_inner = y >= inner.begin && y < inner_end;
      // A richer kind has a lower tile, which may then miss what made it richer.
      for (const Content content : {Content::uniform, Content::lossless, Content::lossy}) {
        const TileKind kind = TileKind{is_inner ? across : across | 2U, content}.compiled();
        const PatchShape shape = shape_of(kind);
        const Range rows{y, y + (is_inner ? even_part(inner_end - y, shape.owned_height())
                                          : std::min(shape.owned_height(), all.end - y))};
        if (!holds_at_most(content, {x, rows, z})) continue;
        for (int left = x.begin; left < x.end; left += shape.owned_width()) {
          tiles.push_back(make_tile({x & Range{left, left + shape.owned_width()}, rows, z}, kind));
        }
        break;
      }
    }
  }

  [[nodiscard]] IndexBox window_of(const IndexBox& owned) const {
    return intersection(grown(owned, kSweepDepth), domain_.stepped);
  }

  [[nodiscard]] Tile make_tile(const IndexBox& owned, TileKind kind) const {
    const IndexBox window = window_of(owned);
    const Index3 corner = {window[0].begin, window[1].begin, window[2].begin};
    Tile tile{owned, kind, window[2].begin, lattice_.media.entry_of(brick_of(corner))};
    for_each_index(bricks_over(window), [&](const Index3& brick) {
      if (lattice_.sites.entry_of(brick) != 0)
        mark_sites(intersection(cells_of(brick), window), tile);
    });
    return tile;
  }

  bool holds_at_most(Content content, const IndexBox& owned) {
    if (content == Content::lossy) return true;
    const Tile tile = make_tile(owned, {});
    bool uniform = is_isotropic(tile.medium) && tile.sites == Tile().sites;
    bool lossless = content == Content::lossless;
    for_each_index(bricks_over(window_of(owned)), [&](const Index3& brick) {
      const int entry = lattice_.media.entry_of(brick);
      uniform = uniform && entry == tile.medium;
      lossless = lossless && !is_lossy(entry);
    });
    return content == Content::uniform ? uniform : lossless;
  }

  void mark_sites(const IndexBox& cells, Tile& tile) const {
    for_each_index(cells, [&](const Index3& cell) {
      for (int c = 0; c < kComponents; ++c) {
        const Site site = lattice_.sites.at(cell)[c * kBrickWidth];
        const bool acts =
            site.drive != Site::kNone || (site.record != Site::kNone && contains(tile.owned, cell));
        if (acts && !zone_.excuses({cell, c})) {
          tile.sites[cell[2] - tile.lowest_plane()] |= 1U << c;
        }
      }
    });
  }

  [[nodiscard]] bool is_isotropic(int entry) const {
    const Real* values = lattice_.media.values_of(entry);
    return entry < lattice_.media.shared_entries && values[gain_at(0)] == values[gain_at(1)] &&
           values[gain_at(0)] == values[gain_at(2)];
  }

  bool is_lossy(int entry) {
    if (entry >= std::ssize(lossy_)) lossy_.resize(entry + 1);
    if (!lossy_[entry]) {
      const Real* brick = lattice_.media.values_of(entry);
      bool lossy = false;
      for_each_index(cells_of(Index3{}), [&](const Index3& cell) {
        const Real* values = brick + offset_in_brick(cell);
        for (int axis = 0; axis < 3; ++axis) {
          const bool is_sparse = values[keep_at(axis)] == 0 && values[gain_at(axis)] == 1;
          lossy |= values[keep_at(axis)] != 1 && !is_sparse;
        }
      });
      lossy_[entry] = lossy;
    }
    return lossy_[entry].value();
  }

  const Domain& domain_;
  const Lattice<Real>& lattice_;
  const Zone& zone_;
  /// By medium entry, once known.
  std::vector<std::optional<bool>> lossy_;
};

}  // namespace

template <class Real>
std::vector<Tile> cut_into_tiles(const Domain& domain, const Lattice<Real>& lattice,
                                 const Zone& zone, int multiprocessors) {
  return Tiler<Real>(domain, lattice, zone).cut(multiprocessors);
}

template std::vector<Tile> cut_into_tiles(const Domain&, const Lattice<float>&, const Zone&, int);
template std::vector<Tile> cut_into_tiles(const Domain&, const Lattice<double>&, const Zone&, int);

}  // namespace maxton::fdtd::gpu
