#include "solver/fdtd/stepping/sites.hpp"

#include <algorithm>

namespace maxton::fdtd {
namespace {

/// A cell and its copies in the periodic halos, which are stepped too and so must be driven.
std::vector<Index3> images_of(const Index3& cell, const Domain& domain) {
  std::vector<Index3> images = {cell};
  for (int axis = 0; axis < 3; ++axis) {
    const int period = domain.period[axis];
    if (period == 0) continue;
    const Range reach = domain.owned[axis].grown(domain.halo);
    const int first = reach.begin + wrap(cell[axis] - reach.begin, period);
    std::vector<Index3> repeated;
    for (Index3 image : images) {
      for (image[axis] = first; image[axis] < reach.end; image[axis] += period) {
        repeated.push_back(image);
      }
    }
    images = std::move(repeated);
  }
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
  for (const auto& [value, column] : recorded.all()) sites[value].record = column;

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
