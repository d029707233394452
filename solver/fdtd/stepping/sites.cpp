#include "solver/fdtd/stepping/sites.hpp"

#include <algorithm>

namespace maxton::fdtd {

SiteLayout::SiteLayout(const Domain& domain, std::span<const std::pair<YeeValue, int>> driven,
                       const Columns& recorded)
    : bricks(domain.stored, 1) {
  const auto for_each_site = [&](const auto& visit) {
    for (const auto& [value, column] : driven) visit(value, &Site::drive, column);
    for (const auto& [value, column] : recorded.all()) {
      if (contains(domain.owned, value.cell)) visit(value, &Site::record, column);
    }
  };
  int entries = bricks.shared_entries;
  for_each_site([&](const YeeValue& value, auto /*role*/, int /*column*/) {
    std::int32_t& entry = bricks.entry_of(brick_of(value.cell));
    if (entry == 0) entry = entries++;
  });
  bricks.allocate(entries);
  std::ranges::fill(bricks.pool.span(), Site{});
  marks.resize(bricks.pool.size() / kBrickWidth);
  for_each_site([&](const YeeValue& value, auto role, int column) {
    Site* site = bricks.values_of(bricks.entry_of(brick_of(value.cell))) +
                 offset_in_brick(value.cell) + std::ptrdiff_t{value.component} * kBrickWidth;
    site->*role = column;
    const std::ptrdiff_t place = site - bricks.pool.data();
    marks[place / kBrickWidth] |= 1U << place % kBrickWidth;
  });
}

}  // namespace maxton::fdtd
