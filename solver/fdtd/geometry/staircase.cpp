#include "solver/fdtd/geometry/staircase.hpp"

#include <numbers>
#include <tuple>

#include "solver/fdtd/geometry/dissection.hpp"
#include "solver/fdtd/geometry/snapping.hpp"

namespace maxton::fdtd {
namespace {

using Pieces = std::span<const Piece* const>;

/// Whether a later piece removes the metal at a point of `metal.snapped`.
bool covers(const Piece& later, const Piece& metal, Vec3 point, const Grid& grid) {
  // Snapping would lose the order of things within a sheet's thickness, so there the stated faces
  // decide: a hole must pass through the sheet's middle, and a layer that rests on it does not.
  Bounds faces = later.snapped.faces();
  const Bounds& stated = later.exact.faces();
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    const double slack = kSnapTolerance * axis.finest;
    // A hole that ends on the region's edge runs on.
    if (!axis.periodic()) point[a] = std::clamp(point[a], axis.low + slack, axis.high() - slack);
    if (!is_thin(metal.exact.faces(), grid, a) || stated.size(a) == 0) continue;
    point[a] = metal.exact.faces().center(a);
    faces.low[a] = stated.low[a] + slack;
    faces.high[a] = stated.high[a] - slack;
  }
  return later.snapped.contains(point, faces);
}

/// Whether a face meets what some later pieces leave of a solid.
bool meets(const Bounds& face, const Solid& metal, Pieces later) {
  Fills layers;
  for (const Piece* piece : later) {
    if (!piece->opaque) layers.push_back({&piece->as_hole(), 0});
  }
  layers.push_back({&metal, kMetal});
  return metal_share(dissect(layers, 0, face)) > 0;
}

bool holds(const EdgeSite& edge, const Piece& metal, Pieces later, const Grid& grid) {
  if (metal.sealed) return meets(edge.dual_face, metal.exact, later);
  const bool plain = metal.snapped.is_plain();
  if (!plain && !meets(edge.dual_face, metal.snapped, {})) return false;
  return std::ranges::any_of(edge.probes, [&](const Vec3& probe) {
    const auto removes_it = [&](const Piece* piece) {
      return !piece->opaque && covers(*piece, metal, probe, grid);
    };
    return (!plain || metal.snapped.contains(probe)) && std::ranges::none_of(later, removes_it);
  });
}

}  // namespace

const Piece* staircase_on(const EdgeSite& edge, Pieces pieces, const Grid& grid) {
  for (std::size_t level = 0; level < pieces.size(); ++level) {
    const Piece& metal = *pieces[level];
    if (metal.opaque && !metal.conformal && holds(edge, metal, pieces.first(level), grid))
      return &metal;
  }
  return nullptr;
}

bool leaves_thin_wall(const Piece& later, const Piece& metal, const Grid& grid) {
  const Bounds& outer = metal.exact.bounds();
  const Bounds inner = later.exact.bounds().clamped_to(outer);
  const Bounds inside = inner.clamped_to(region_of(grid));
  const double slack = metal.exact.slack();
  for (int a = 0; a < 3; ++a) {
    for (const int way : {-1, 1}) {
      const double from = way < 0 ? inner.low[a] : inner.high[a];
      const double to = way < 0 ? outer.low[a] : outer.high[a];
      Bounds wall = inside;
      std::tie(wall.low[a], wall.high[a]) = std::minmax(from, to);
      if (!std::isfinite(wall.size(a)) || wall.size(a) <= slack) continue;
      // A curved wall runs slantwise somewhere.
      const double needed = (metal.exact.body().varies[a] ? std::numbers::sqrt2 : 1) *
                            least_thickness(kUpright[a], wall, grid);
      if (wall.size(a) < needed && metal.exact.contains(wall.center())) return true;
    }
  }
  return false;
}

}  // namespace maxton::fdtd
