#include "solver/nbody/layout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace maxton::nbody {
namespace {

// With the system 2^24 across, the inverse cube of a distance fits a float down to 2^-66 of that
// size, and still does at full size when multiplied by a mass of 2^-50.
constexpr int kSizeExponent = 24;
constexpr std::size_t kLeafSize = 32;
constexpr std::size_t kSmallestTask = 4096;

struct Entry {
  Vec3 position;
  int body;
};

/// Orders the entries as the leaves of a k-d tree, cut at powers of two as the tiles are.
void bisect(std::span<Entry> entries) {  // NOLINT(misc-no-recursion): log N deep
  if (entries.size() <= kLeafSize) return;
  const Bounds bounds = bounds_of(entries);
  const Vec3 size = minus(bounds.high, bounds.low);
  const auto axis = std::ranges::max_element(size) - size.begin();
  const std::span first = entries.first(std::bit_ceil(entries.size()) / 2);
  std::ranges::nth_element(entries, entries.begin() + std::ssize(first), {},
                           [axis](const Entry& entry) { return entry.position[axis]; });
#pragma omp task if (first.size() >= kSmallestTask)
  bisect(first);
  bisect(entries.subspan(first.size()));
}

void group_neighbours(std::span<const Body> bodies, std::vector<int>& order) {
  std::vector<Entry> entries;
  entries.reserve(order.size());
  for (const int body : order) entries.push_back({bodies[body].position, body});
#pragma omp parallel if (entries.size() > kSmallestTask)
#pragma omp single
  bisect(entries);
  std::ranges::transform(entries, order.begin(), &Entry::body);
}

}  // namespace

Layout lay_out(std::span<const Body> bodies, const Gravity& gravity) {
  const Bounds bounds = bounds_of(bodies);
  const double size = std::max(std::ranges::max(minus(bounds.high, bounds.low)), gravity.softening);
  // A power of two scales positions without rounding them.
  const double per_length = size > 0 ? std::ldexp(1.0, kSizeExponent - std::ilogb(size)) : 1;

  std::vector<int> order(bodies.size());
  std::iota(order.begin(), order.end(), 0);
  if (gravity.precision == Precision::float32) group_neighbours(bodies, order);
  return lay_out(bodies, gravity, per_length, std::move(order));
}

Layout lay_out(std::span<const Body> bodies, const Gravity& gravity, double per_length,
               std::vector<int> order) {
  const auto [lightest, heaviest] = std::ranges::minmax(bodies, {}, &Body::mass);

  Layout layout;
  layout.order = std::move(order);
  PairUnits& units = layout.units;
  units.per_length = per_length;
  if (heaviest.mass > 0) units.heaviest = heaviest.mass;
  units.potential_unit = gravity.constant * units.heaviest * units.per_length;
  units.acceleration_unit = units.potential_unit * units.per_length;

  const double softening = gravity.softening * units.per_length;
  layout.options.softening_squared = softening * softening;
  const double least_mass = lightest.mass / units.heaviest;
  if (least_mass >= kLeastComparableMass) {
    layout.options.masses = least_mass == 1 ? Masses::unit : Masses::comparable;
  }
  return layout;
}

}  // namespace maxton::nbody
