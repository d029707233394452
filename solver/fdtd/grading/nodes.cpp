#include "solver/fdtd/grading/nodes.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {
namespace {

/// The narrowest cell that a plane may leave beside it, in cells of the size wanted there.
double least_gap(Plane::Kind kind) { return kind == Plane::Kind::metal ? 0.3 : 0.7; }

/// An axis of fewer cells is not cut at its middle unless it must be, since that would shrink them.
constexpr double kLeastCellsToHalve = 4;

double mirror_image(const Span& whole, double position) { return whole.from + whole.to - position; }

/// The planes within the region, by kind and position, and each once.
std::vector<Plane> distinct_planes(const AxisDemands& demands, double tolerance) {
  const auto& [low, high, widest] = demands.whole;
  std::vector<Plane> planes;
  for (auto [kind, position, side] : demands.planes) {
    if (demands.periodic) position -= std::floor((position - low) / (high - low)) * (high - low);
    if (position < low + tolerance || position > high - tolerance) continue;
    planes.push_back({kind, position, side});
    if (demands.mirrored) planes.push_back({kind, mirror_image(demands.whole, position), -side});
  }
  std::ranges::sort(planes);
  const auto coincide = [&](const Plane& a, const Plane& b) {
    return a.kind == b.kind && a.sheet_side == b.sheet_side && b.position - a.position < tolerance;
  };
  planes.erase(std::unique(planes.begin(), planes.end(), coincide), planes.end());
  return planes;
}

/// A sheet that ends on a grid plane acts as if it were a third of a cell longer. So the plane goes
/// that far into it, unless other metal ends nearby, from which that might part it.
std::vector<Plane> with_edges_set_back(const std::vector<Plane>& planes, const SizeField& field) {
  constexpr double kSetBack = 1.0 / 3;
  constexpr double kClearCells = 1.5;
  std::vector<Plane> moved = planes;
  for (std::size_t i = 0; i < planes.size() && planes[i].kind == Plane::Kind::metal; ++i) {
    const double here = field.cells_to(planes[i].position);
    const auto is_near = [&](std::size_t other) {
      return other < planes.size() && planes[other].kind == Plane::Kind::metal &&
             std::abs(field.cells_to(planes[other].position) - here) < kClearCells;
    };
    if (planes[i].sheet_side == 0 || is_near(i - 1) || is_near(i + 1)) continue;
    if (std::min(here, field.cells() - here) < kClearCells) continue;
    moved[i].position = field.position_of(here + kSetBack * planes[i].sheet_side);
  }
  return moved;
}

bool are_symmetric(const std::vector<Plane>& planes, const Span& whole, double tolerance) {
  return std::ranges::all_of(planes, [&](const Plane& plane) {
    const double image = mirror_image(whole, plane.position);
    const auto twin = std::ranges::lower_bound(planes, Plane{plane.kind, image - tolerance});
    return twin != planes.end() && *twin <= Plane{plane.kind, image + tolerance};
  });
}

/// The ends, and the planes between them that leave no sliver.
std::vector<double> choose_planes(const std::vector<Plane>& planes, const SizeField& field,
                                  double low, double high) {
  // Faces in every cell could not all be met, and trying would only add cells.
  const auto faces = std::ranges::count(planes, Plane::Kind::dielectric, &Plane::kind);
  const bool crowded = static_cast<double>(faces) > field.cells();
  std::set<double> chosen = {low, high};
  for (const auto& [kind, position, side] : planes) {
    if (position >= high || (crowded && kind == Plane::Kind::dielectric)) continue;
    const auto above = chosen.upper_bound(position);
    const double here = field.cells_to(position);
    const double gap =
        std::min(field.cells_to(*above) - here, here - field.cells_to(*std::prev(above)));
    if (gap >= least_gap(kind)) chosen.insert(position);
  }
  return {chosen.begin(), chosen.end()};
}

/// Fills the stretches between planes with whole cells.
std::vector<double> fill(AxisDemands demands, const SizeField& wanted,
                         const std::vector<double>& planes) {
  const auto cells_in = [&](const SizeField& field, std::size_t stretch) {
    return field.cells_to(planes[stretch + 1]) - field.cells_to(planes[stretch]);
  };
  // A short stretch's cells may have to shrink a lot. Its neighbours then grow from that size.
  constexpr double kNoticeableShrinking = 0.8;
  std::vector<double> counts;
  for (std::size_t i = 0; i + 1 < planes.size(); ++i) {
    counts.push_back(std::max(std::ceil(cells_in(wanted, i) - demands.slack), 1.0));
    if (cells_in(wanted, i) < kNoticeableShrinking * counts[i]) {
      demands.spans.push_back({planes[i], planes[i + 1], (planes[i + 1] - planes[i]) / counts[i]});
    }
  }
  const SizeField field = demands.size_field();
  std::vector<double> nodes;
  for (std::size_t i = 0; i + 1 < planes.size(); ++i) {
    const double cells = cells_in(field, i);
    const auto count = static_cast<int>(std::max(counts[i], std::round(cells)));
    const double first = field.cells_to(planes[i]);
    nodes.push_back(planes[i]);
    for (int j = 1; j < count; ++j) nodes.push_back(field.position_of(first + cells * j / count));
  }
  nodes.push_back(planes.back());
  return nodes;
}

}  // namespace

SizeField AxisDemands::size_field() const {
  if (!mirrored) return {whole, periodic, growth, spans};
  std::vector<Span> both = spans;
  for (const auto& [from, to, width] : spans) {
    both.push_back({mirror_image(whole, to), mirror_image(whole, from), width});
  }
  return {whole, periodic, growth, both};
}

std::vector<double> lay_nodes(const AxisDemands& demands) {
  const SizeField field = demands.size_field();
  const Span& whole = demands.whole;
  const double tolerance = kSnapTolerance * field.finest() / 4;
  const std::vector<Plane> planes = with_edges_set_back(distinct_planes(demands, tolerance), field);
  const bool halve =
      demands.mirrored || (field.cells() >= kLeastCellsToHalve && field.is_symmetric() &&
                           are_symmetric(planes, whole, tolerance));
  if (!halve) return fill(demands, field, choose_planes(planes, field, whole.from, whole.to));

  AxisDemands half = demands;
  half.mirrored = true;
  std::vector<double> nodes =
      fill(std::move(half), field,
           choose_planes(planes, field, whole.from, (whole.from + whole.to) / 2));
  for (std::size_t i = nodes.size() - 1; i > 1; --i) {
    nodes.push_back(mirror_image(whole, nodes[i - 1]));
  }
  nodes.push_back(whole.to);
  return nodes;
}

}  // namespace maxton::fdtd
