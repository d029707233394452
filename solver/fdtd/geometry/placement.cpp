#include "solver/fdtd/geometry/placement.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr int kMostPeriodsSpanned = 16;

[[noreturn]] void refuse(int object, const std::string& why) {
  throw SceneError(fmt::format("objects.{}", object), why);
}

/// A face on the region's edge, or one that meets its own image, is no interface.
Solid without_outer_faces(const Solid& solid, const Grid& grid) {
  Bounds faces = solid.faces();
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    const double slack = kSnapTolerance * axis.spacing;
    if (faces.size(a) == 0) continue;
    const bool fills_period = faces.size(a) >= axis.high() - axis.low - slack;
    if (axis.periodic() ? fills_period : faces.low[a] <= axis.low + slack) {
      faces.low[a] = -kInfinity;
    }
    if (axis.periodic() ? fills_period : faces.high[a] >= axis.high() - slack) {
      faces.high[a] = kInfinity;
    }
  }
  return solid.with_faces(faces);
}

Solid snap(const Solid& solid, const Grid& grid, bool opaque) {
  Bounds faces = solid.faces();
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    // Metal that is thinner than a cell becomes a sheet, and a sheet must hold its grid plane.
    const bool thin =
        opaque ? faces.size(a) < axis.spacing * (1 - kSnapTolerance) : faces.size(a) == 0;
    if (thin) {
      const double plane = axis.nearest_node(faces.center(a));
      faces.low[a] = plane - 2 * kSnapTolerance * axis.spacing;
      faces.high[a] = plane + 2 * kSnapTolerance * axis.spacing;
    } else {
      faces.low[a] = axis.nearest_node(faces.low[a]);
      faces.high[a] = axis.nearest_node(faces.high[a]);
    }
  }
  return solid.with_faces(faces);
}

/// The copies of a solid, a whole number of periods apart, that come within a cell of the region.
std::vector<Solid> periodic_images(const Solid& solid, const Grid& grid, int object) {
  std::vector<Solid> images = {solid};
  const Bounds bounds = solid.bounds();
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    if (!axis.periodic() || std::isinf(bounds.size(a))) continue;
    const double period = axis.high() - axis.low;
    if (bounds.size(a) > kMostPeriodsSpanned * period) {
      refuse(object, fmt::format("it spans more than {} periods along {}; shrink it, or use a "
                                 "shape that is infinite along that axis",
                                 kMostPeriodsSpanned, kAxisNames[axis.stated]));
    }
    const double first = std::ceil((axis.low - axis.spacing - bounds.high[a]) / period);
    const double last = std::floor((axis.high() + axis.spacing - bounds.low[a]) / period);
    std::vector<Solid> shifted;
    for (const Solid& image : images) {
      for (int i = 0; i <= last - first; ++i)
        shifted.push_back(image.moved(a, (first + i) * period));
    }
    images = std::move(shifted);
  }
  return images;
}

bool reaches_region(const Solid& solid, const Grid& grid) {
  Bounds region;
  for (int a = 0; a < 3; ++a) {
    // A sheet may lie on the region's edge.
    const double margin =
        solid.faces().size(a) == 0 ? 4 * kSnapTolerance * grid.axes[a].spacing : 0;
    region.low[a] = grid.axes[a].low - margin;
    region.high[a] = grid.axes[a].high() + margin;
  }
  return solid.overlap(region) != Overlap::none;
}

/// Solids are convex, so if one holds any edge's midpoint, it holds one near its centre.
bool holds_an_edge(const Solid& solid, const Grid& grid) {
  const Bounds bounds = solid.bounds();
  IndexBox nearby;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    const double middle =
        (std::max(bounds.low[a], axis.low) + std::min(bounds.high[a], axis.high())) / 2;
    const int cell = static_cast<int>(std::floor(axis.index_at(middle)));
    nearby[a] = Range{cell, cell + 1}.grown(1);
  }
  bool found = false;
  for_each_index(nearby, [&](const Index3& cell) {
    for (int c = 0; c < 3; ++c) found = found || solid.contains(grid.position(cell, kElectric + c));
  });
  return found;
}

}  // namespace

bool is_opaque(const Material& material, double thickness, const Grid& grid, const Band& band) {
  if (material.is_perfect_conductor()) return true;
  // A film of this conductance lets 0.2 % of the field through.
  constexpr double kOpaqueFilm = 1000;
  const double attenuation = material.conductivity * kVacuumImpedance;
  const double skin_depth =
      std::sqrt(kLightSpeed / (std::numbers::pi * band.center() * attenuation));
  return skin_depth < grid.finest_spacing() / 2 && attenuation * thickness > kOpaqueFilm;
}

std::vector<Piece> place_objects(const Scene& scene, const Grid& grid) {
  std::vector<Piece> pieces;
  bool metal_below = is_opaque(scene.background, kInfinity, grid, scene.band);
  for (int object = 0; object < std::ssize(scene.objects); ++object) {
    const auto& [shape, material] = scene.objects[object];
    const Solid stated(shape, kSnapTolerance * grid.finest_spacing());
    const Solid solid = without_outer_faces(stated, grid);
    const bool opaque = is_opaque(material, solid.thickness(), grid, scene.band);
    const bool flat = solid.thickness() == 0;
    if (flat && !opaque && (!metal_below || material.conductivity > 0)) {
      refuse(object,
             "it has no volume, so it would have no effect; give it a thickness (only \"pec\", "
             "or a hole in metal, can be a sheet)");
    }
    bool in_region = false;
    bool on_grid = !opaque && !flat;
    for (const Solid& image : periodic_images(solid, grid, object)) {
      pieces.push_back({image, snap(image, grid, opaque), object, opaque});
      if (!reaches_region(image, grid)) continue;
      in_region = true;
      on_grid = on_grid || holds_an_edge(pieces.back().snapped, grid);
    }
    if (!in_region) {
      refuse(object,
             "it lies outside the modelled region and touches no cell; move it, check its "
             "length unit, or enlarge grid.size");
    }
    if (!on_grid) {
      refuse(object,
             "it is too small to touch any cell's edge; enlarge it, or refine grid.spacing");
    }
    metal_below = metal_below || opaque;
  }
  return pieces;
}

}  // namespace maxton::fdtd
