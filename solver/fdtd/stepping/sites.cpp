#include "solver/fdtd/stepping/sites.hpp"

#include <algorithm>

namespace maxton::fdtd {
namespace {

/// The cells within reach that are this one or repeat it. Halos are stepped, and so are driven too.
std::vector<Index3> images_of(const Index3& cell, const Domain& domain) {
  IndexBox repeats;
  for (int a = 0; a < 3; ++a) {
    const Range distances = domain.reach[a].moved(-cell[a]);
    const int period = domain.period[a];
    repeats[a] = period == 0
                     ? distances & Range{0, 1}
                     : Range{ceil_div(distances.begin, period), ceil_div(distances.end, period)};
  }
  std::vector<Index3> images;
  for_each_index(repeats, [&](const Index3& repeat) {
    Index3& image = images.emplace_back(cell);
    for (int a = 0; a < 3; ++a) image[a] += repeat[a] * domain.period[a];
  });
  return images;
}

}  // namespace

Bricks<Site> lay_out_sites(const Domain& domain, const Columns& driven, const Columns& recorded) {
  std::map<YeeValue, Site> sites;
  for (const auto& [value, column] : driven.all()) {
    for (const Index3& image : images_of(value.cell, domain)) {
      sites[{image, value.component}].drive = column;
    }
  }
  for (const auto& [value, column] : recorded.all()) {
    if (contains(domain.owned, value.cell)) sites[value].record = column;
  }

  Bricks<Site> bricks(domain.stored, 1);
  int entries = bricks.shared_entries;
  for (const auto& [value, site] : sites) {
    std::int32_t& entry = bricks.entry_of(brick_of(value.cell));
    if (entry == 0) entry = entries++;
  }
  bricks.allocate(entries);
  std::ranges::fill(bricks.pool.span(), Site{});
  for (const auto& [value, site] : sites) {
    Site* brick = bricks.values_of(bricks.entry_of(brick_of(value.cell)));
    brick[offset_in_brick(value.cell) + value.component * kBrickWidth] = site;
  }
  return bricks;
}

}  // namespace maxton::fdtd
