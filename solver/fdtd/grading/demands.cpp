#include "solver/fdtd/grading/demands.hpp"

#include <algorithm>

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {
namespace {

/// Round a refinement box on a given spacing.
constexpr double kGrowth = 0.2;
/// Room for a total-field box, and a flux box round that.
constexpr double kMarginCells = 8;

bool needs_margins(const Scene& scene) {
  const auto is_dipole = [](const Source& each) { return std::holds_alternative<Dipole>(each); };
  const auto is_raw = [](const Monitor& each) {
    return std::holds_alternative<Probe>(each) || std::holds_alternative<Snapshot>(each);
  };
  return !std::ranges::all_of(scene.sources, is_dipole) ||
         !std::ranges::all_of(scene.monitors, is_raw);
}

}  // namespace

AxisDemands bare_demands(const Scene& scene, int axis, double widest) {
  const Bounds region = bounds_of_region(scene);
  return {.whole = {region.low[axis], region.high[axis], widest},
          .periodic = scene.is_periodic(axis),
          .mirrored = scene.mirrored[axis],
          .growth = kGrowth,
          .slack = kSnapTolerance};
}

void add_refinements(const Scene& scene, int axis, AxisDemands& demands) {
  for (const auto& [box, spacing] : scene.refinements) {
    if (spacing[axis] >= demands.whole.width * (1 - kSnapTolerance)) continue;
    const double half = box.size[axis] / 2;
    demands.spans.push_back({box.center[axis] - half, box.center[axis] + half, spacing[axis]});
    // The user's own spacing is a strict limit.
    demands.slack = kSnapTolerance;
    if (2 * half >= scene.region.size[axis] && (demands.periodic || std::isinf(half))) continue;
    for (const double side : {-half, half}) {
      demands.planes.push_back({Plane::Kind::refinement, box.center[axis] + side});
    }
  }
}

void add_planes(const Outline& outline, const Widths& widths, int axis, AxisDemands& demands) {
  const Bounds& bounds = outline.bounds;
  const bool has_edges = widths.shapes_sheet && bounds.size(axis) > widths.edge;
  const int inwards = outline.optics.metallic ? 1 : -1;
  for (const double face : outline.features[axis].faces) {
    const auto is_at = [&](double end) {
      return std::abs(face - end) < kSnapTolerance * widths.edge;
    };
    const int side = is_at(bounds.low[axis]) ? inwards : is_at(bounds.high[axis]) ? -inwards : 0;
    demands.planes.push_back(
        {outline.metal ? Plane::Kind::metal : Plane::Kind::dielectric, face, has_edges ? side : 0});
  }
}

void add_spans(const Outline& outline, const Widths& widths, int axis, std::vector<Span>& spans) {
  const double low = outline.bounds.low[axis];
  const double high = outline.bounds.high[axis];
  const Features& features = outline.features[axis];
  spans.push_back({low, high, std::min(widths.within, widths.across[axis])});
  // A hole's skin lies outside it.
  const double reach = outline.metal.value_or(outline.optics).reach;
  const double outside = outline.metal && !outline.optics.metallic ? reach : 0;
  for (const double face : features.faces) {
    spans.push_back({face, face, widths.edge});
    spans.push_back({std::max(face - reach, low - outside), std::min(face + reach, high + outside),
                     widths.skin});
  }
  const double width = std::min({widths.within, widths.skin, widths.curved});
  if (features.curved && std::isfinite(width)) {
    // The cells that the surface cuts are to be equal too.
    const bool is_shell = outline.wall < outline.bounds.size(axis) / 2;
    const double margin = width + (is_shell ? outline.wall : 0);
    spans.push_back({(*features.curved)[0] - margin, (*features.curved)[1] + margin, width});
  }
}

void add_margins(const Scene& scene, const std::vector<Outline>& outlines, int axis,
                 AxisDemands& demands) {
  if (!needs_margins(scene)) return;
  const double low = demands.whole.from;
  const double high = demands.whole.to;
  double first = (low + high) / 2;
  double last = first;
  const auto include = [&](double position) {
    if (position <= low || position >= high) return;
    first = std::min(first, position);
    last = std::max(last, position);
  };
  for (const Outline& outline : outlines) {
    const Features& features = outline.features[axis];
    std::ranges::for_each(features.faces, include);
    if (features.curved) std::ranges::for_each(*features.curved, include);
  }
  for (const Source& source : scene.sources) {
    if (const auto* dipole = std::get_if<Dipole>(&source)) include(dipole->position[axis]);
  }
  const double least = demands.size_field().finest() / 4;
  const std::array<Span, 2> margins = {{{low, first}, {last, high}}};
  for (int side = 0; side < 2; ++side) {
    const auto [from, to, unset] = margins[side];
    if (scene.boundary[axis][side] != Boundary::pml || to - from < kMarginCells * least) continue;
    // One more, since a span's last cell is partly outside it.
    demands.spans.push_back({from, to, (to - from) / (kMarginCells + 1)});
  }
}

}  // namespace maxton::fdtd
