#include "solver/fdtd/stepping/cuda/tiling.hpp"

#include <cmath>

namespace maxton::fdtd::gpu {
namespace {

/// Planes that a tile goes through without a result, while its stages fill and drain.
constexpr int kIdlePlanes = 2 * kSweepDepth;
constexpr int kSector = 32;

/// The longest of the equal parts, each at most `most` long, that a length falls into.
int even_part(int length, int most) { return ceil_div(length, ceil_div(length, most)); }

template <class Real>
class Tiler {
 public:
  Tiler(const Domain& domain, const Lattice<Real>& lattice) : domain_(domain), lattice_(lattice) {}

  [[nodiscard]] std::vector<Tile> cut(int multiprocessors) const {
    std::vector<Tile> tiles;
    for (const Range z : z_spans(multiprocessors)) {
      for (const Range x : x_spans()) cut_along_y(x, z, tiles);
    }
    std::ranges::stable_sort(tiles, std::greater{}, [](const Tile& tile) {
      return (tile.owned[2].size() + kIdlePlanes) * (tile.kind.mixed ? 3 : 2);
    });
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
    // the last tile. This depth makes the two losses equal.
    const double columns = static_cast<double>(x_spans().size()) *
                           ceil_div(domain_.owned[1].size(), shape_of({}).owned_height());
    const int depth = static_cast<int>(
        std::ceil(std::sqrt(2 * kIdlePlanes * columns * all.size() / multiprocessors)));
    std::vector<Range> spans;
    for (int z = all.begin; z < all.end; z = spans.back().end) {
      const int end = inner.empty() || z >= inner.end ? all.end
                      : z < inner.begin               ? inner.begin
                                                      : inner.end;
      spans.push_back({z, z + even_part(end - z, std::max(depth, 3 * kIdlePlanes))});
    }
    return spans;
  }

  void cut_along_y(Range x, Range z, std::vector<Tile>& tiles) const {
    const Range all = domain_.owned[1];
    const Range inner = interior(1);
    const unsigned across = (absorbs(0, x) ? 1U : 0U) | (absorbs(2, z) ? 4U : 0U);
    const int absorbing_height = shape_of({.absorbers = across | 2U}).owned_height();
    const int inner_end =
        inner.end >= all.end ? all.end : std::min(inner.end, all.end - absorbing_height);
    for (int y = all.begin; y < all.end; y = tiles.back().owned[1].end) {
      const bool is_inner = y >= inner.begin && y < inner_end;
      const auto tile_of_kind = [&](bool mixed) {
        const TileKind kind{is_inner ? across : across | 2U, mixed};
        const int height = shape_of(kind).owned_height();
        const int rows =
            is_inner ? even_part(inner_end - y, height) : std::min(height, all.end - y);
        return survey({x, Range{y, y + rows}, z}, kind.absorbers);
      };
      const Tile tallest = tile_of_kind(false);
      tiles.push_back(tallest.kind.mixed ? tile_of_kind(true) : tallest);
    }
  }

  [[nodiscard]] Tile survey(const IndexBox& owned, unsigned absorbers) const {
    const IndexBox window = intersection(grown(owned, kSweepDepth), domain_.stepped);
    const IndexBox bricks = bricks_over(window);
    Tile tile{owned,
              {absorbers},
              window[2].begin,
              lattice_.media.entry_of({bricks[0].begin, bricks[1].begin, bricks[2].begin}),
              {window[2].end, window[2].begin}};
    tile.kind.mixed = tile.medium >= lattice_.media.shared_entries;
    for_each_index(bricks, [&](const Index3& brick) {
      if (lattice_.media.entry_of(brick) != tile.medium) tile.kind.mixed = true;
      if (lattice_.sites.entry_of(brick) == 0) return;
      tile.kind.mixed = true;
      Range& planes = tile.planes_with_sites;
      planes = {std::min(planes.begin, brick[2] * kBrickSide),
                std::max(planes.end, (brick[2] + 1) * kBrickSide)};
    });
    tile.planes_with_sites = tile.planes_with_sites & window[2];
    return tile;
  }

  const Domain& domain_;
  const Lattice<Real>& lattice_;
};

}  // namespace

template <class Real>
std::vector<Tile> cut_into_tiles(const Domain& domain, const Lattice<Real>& lattice,
                                 int multiprocessors) {
  return Tiler<Real>(domain, lattice).cut(multiprocessors);
}

template std::vector<Tile> cut_into_tiles(const Domain&, const Lattice<float>&, int);
template std::vector<Tile> cut_into_tiles(const Domain&, const Lattice<double>&, int);

}  // namespace maxton::fdtd::gpu
