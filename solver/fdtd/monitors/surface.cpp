#include "solver/fdtd/monitors/surface.hpp"

#include <cmath>

namespace maxton::fdtd {
namespace {

// Sites count in half cells: node i is site 2i, and cell i site 2i + 1.

bool is_node(int site) { return site % 2 == 0; }

/// In sites, and on one if it is all but there.
double site_at(const Axis& axis, double position) {
  const double site = 2 * axis.index_at(position);
  return std::abs(site - std::round(site)) <= 2 * kSnapTolerance ? std::round(site) : site;
}

/// The share of a site's width that lies below a point, which is given in sites.
double share_below(const Axis& axis, int site, double point) {
  if (point <= site - 1) return 0;
  if (point >= site + 1) return 1;
  const double start = axis.position((site - 1) / 2.0);
  return (axis.position(point / 2) - start) / (axis.position((site + 1) / 2.0) - start);
}

/// The sites whose width may lie partly between two points.
Range sites_between(double low, double high) {
  return {static_cast<int>(std::floor(low)), static_cast<int>(std::ceil(high)) + 1};
}

template <class Share>
void add_widths(Cover& cover, const Axis& axis, Range sites, const Share& share) {
  for (int site = sites.begin; site < sites.end; ++site) {
    Cover::Widths& kind = is_node(site) ? cover.nodes : cover.cells;
    const int index = floor_div(site, 2);
    if (kind.widths.empty()) kind.indices.begin = index;
    kind.indices.end = index + 1;
    kind.widths.push_back(share(site) *
                          (axis.position((site + 1) / 2.0) - axis.position((site - 1) / 2.0)));
  }
}

/// Between each of some sites and the next.
template <class Share>
void add_crossings(Cover& cover, Range sites, const Share& share) {
  for (int site = sites.begin; site < sites.end; ++site) {
    const double fall = share(site) - share(site + 1);
    if (fall != 0) cover.crossings.push_back({floor_div(site + 1, 2), floor_div(site, 2), fall});
  }
}

Cover whole_period(const Axis& axis, double share = 1) {
  Cover cover;
  add_widths(cover, axis, {0, 2 * axis.cells}, [&](int /*site*/) { return share; });
  return cover;
}

/// Nothing crosses a wall, and only half of a node on it is in the grid.
template <class Share>
Cover cover_of(const Axis& axis, Range sites, const Share& share) {
  const int last = 2 * axis.cells;
  const auto is_wall = [&](int site) { return !axis.periodic() && (site == 0 || site == last); };
  Cover cover;
  add_widths(cover, axis, sites,
             [&](int site) { return is_wall(site) ? std::min(share(site), 0.5) : share(site); });
  const Range pairs = {sites.begin - 1, sites.end};
  add_crossings(cover, axis.periodic() ? pairs : pairs & Range{0, last}, [&](int site) {
    return is_wall(site) ? std::min(2 * share(site), 1.0) : share(site);
  });
  return cover;
}

}  // namespace

Cover Cover::between(const Axis& axis, double low, double high) {
  const double periods = (high - low) / (axis.high() - axis.low);
  if (axis.single()) return whole_period(axis, periods > 0 ? std::min(periods, 1.0) : 1);
  if (axis.periodic() && periods >= 1 - kSnapTolerance / axis.cells) return whole_period(axis);
  const double from = site_at(axis, axis.periodic() ? low : std::max(low, axis.low));
  const double to = site_at(axis, axis.periodic() ? high : std::min(high, axis.high()));
  return cover_of(axis, sites_between(from, to), [&](int site) {
    return share_below(axis, site, to) - share_below(axis, site, from);
  });
}

Cover Cover::round(const Axis& axis, Range cells) {
  if (axis.periodic() && cells.size() + 1 >= axis.cells) return whole_period(axis);
  Range sites = {2 * cells.begin - 1, 2 * cells.end + 2};
  if (!axis.periodic()) sites = sites & Range{0, 2 * axis.cells + 1};
  return cover_of(axis, sites, [&](int site) { return sites.contains(site) ? 1.0 : 0.0; });
}

std::array<Cover, 3> Cover::round(const Grid& grid, const IndexBox& cells) {
  return {round(grid.axes[0], cells[0]), round(grid.axes[1], cells[1]),
          round(grid.axes[2], cells[2])};
}

Cover Cover::plane(const Axis& axis, double position) {
  // Along one periodic cell only the phase varies, and the mean of two cells holds its cosine.
  if (axis.single()) {
    const double weight = 0.5 / std::cos(axis.phase / 2);
    return {{}, {}, {{0, -1, weight}, {0, 0, weight}}};
  }
  const double point = site_at(axis, position);
  const Range sites = sites_between(point, point);
  Cover cover;
  add_crossings(cover, {sites.begin - 1, sites.end},
                [&](int site) { return share_below(axis, site, point); });
  return cover;
}

double Strip::power(const PatchValues& e, const PatchValues& h) const {
  double total = 0;
  std::size_t i = 0;
  for (const double z : weights[2]) {
    for (const double y : weights[1]) {
      double row = 0;
      for (const double x : weights[0]) {
        row += x * (e[i].real() * h[i].real() + e[i].imag() * h[i].imag());
        ++i;
      }
      total += z * y * row;
    }
  }
  return total / 2;
}

std::vector<Strip> strips_of(const std::array<Cover, 3>& box) {
  std::vector<Strip> strips;
  for (int normal = 0; normal < 3; ++normal) {
    for (const auto& [node, cell, weight] : box[normal].crossings) {
      for (const int turns : {1, 2}) {
        const int along = (normal + turns) % 3;
        const int across = 3 - normal - along;
        Strip strip{{kElectric + along, {}}, {kMagnetic + across, {}}, {}};
        strip.electric.cells[along] = box[along].cells.indices;
        strip.electric.cells[across] = box[across].nodes.indices;
        strip.magnetic.cells = strip.electric.cells;
        strip.electric.cells[normal] = {node, node + 1};
        strip.magnetic.cells[normal] = {cell, cell + 1};
        strip.weights[along] = box[along].cells.widths;
        strip.weights[across] = box[across].nodes.widths;
        strip.weights[normal] = {turns == 1 ? weight : -weight};
        if (volume(strip.electric.cells) > 0) strips.push_back(std::move(strip));
      }
    }
  }
  return strips;
}

std::vector<Patch> patches_of(const std::vector<Strip>& strips) {
  std::vector<Patch> patches;
  for (const Strip& strip : strips) patches.insert(patches.end(), {strip.electric, strip.magnetic});
  return patches;
}

double flux_through(const std::vector<Strip>& strips, const Phasors& at) {
  double power = 0;
  for (int i = 0; i < std::ssize(strips); ++i)
    power += strips[i].power(at.of(2 * i), at.of(2 * i + 1));
  return power;
}

}  // namespace maxton::fdtd
