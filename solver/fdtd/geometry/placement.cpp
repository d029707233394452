#include "solver/fdtd/geometry/placement.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/geometry/conformal.hpp"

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
    const double slack = kSnapTolerance * axis.finest;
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

bool is_thin(const Bounds& bounds, const Grid& grid, int axis) {
  return bounds.size(axis) < grid.axes[axis].finest * (1 - kSnapTolerance);
}

Solid snap(Solid solid, const Grid& grid, bool opaque) {
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    const double region_center = (axis.low + axis.high()) / 2;
    Bounds faces = solid.faces();
    double& low = faces.low[a];
    double& high = faces.high[a];
    const Bounds bounds = solid.bounds();
    const double center = std::isinf(bounds.size(a)) ? region_center : bounds.center(a);
    if (std::isinf(faces.size(a)) && opaque && bounds.size(a) < std::numbers::sqrt2 * axis.finest) {
      // A rod this thin could pass between the grid lines, so it moves onto one.
      solid = solid.moved(a, axis.nearest_node(center, region_center) - center);
      continue;
    }
    if (!is_thin(faces, grid, a)) {
      low = axis.nearest_node(low, center);
      high = axis.nearest_node(high, center);
    } else if (opaque || faces.size(a) == 0) {
      // A sheet must hold its grid plane.
      const double plane = axis.nearest_node(center, region_center);
      low = plane - 2 * kSnapTolerance * axis.finest;
      high = plane + 2 * kSnapTolerance * axis.finest;
    } else {
      // A narrow gap in metal stays open, one cell wide.
      low = axis.nearest_node(center - axis.finest / 2, region_center - axis.finest / 2);
      high = low + axis.finest;
    }
    solid = solid.with_faces(faces);
  }
  return solid;
}

/// The copies of a piece, a whole number of periods apart, that come within a cell of the region.
std::vector<Piece> periodic_images(const Piece& piece, const Grid& grid) {
  std::vector<Piece> images = {piece};
  const Bounds bounds = piece.exact.bounds();
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    if (!axis.periodic() || std::isinf(bounds.size(a))) continue;
    const double period = axis.high() - axis.low;
    if (bounds.size(a) > kMostPeriodsSpanned * period) {
      refuse(piece.object,
             fmt::format("it spans more than {} periods along {}; shrink it, or use a "
                         "shape that is infinite along that axis",
                         kMostPeriodsSpanned, kAxisNames[axis.stated]));
    }
    const double first = std::ceil((axis.low - axis.finest - bounds.high[a]) / period);
    const double last = std::floor((axis.high() + axis.finest - bounds.low[a]) / period);
    std::vector<Piece> shifted;
    for (const Piece& image : images) {
      for (int i = 0; i <= last - first; ++i) {
        Piece& copy = shifted.emplace_back(image);
        copy.exact = image.exact.moved(a, (first + i) * period);
        copy.snapped = image.snapped.moved(a, (first + i) * period);
      }
    }
    images = std::move(shifted);
  }
  return images;
}

bool reaches_region(const Solid& solid, const Grid& grid) {
  Bounds region;
  for (int a = 0; a < 3; ++a) {
    // A sheet may lie on the region's edge.
    const double margin = solid.faces().size(a) == 0 ? 4 * kSnapTolerance * grid.axes[a].finest : 0;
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

bool covers(const Piece& later, const Piece& metal, Vec3 point, const Grid& grid) {
  // Snapping would lose the order of things within a sheet's thickness, so there the stated faces
  // decide: a hole must pass through the sheet's middle, and a layer that rests on it does not.
  Bounds faces = later.snapped.faces();
  for (int a = 0; a < 3; ++a) {
    const Bounds& stated = later.exact.faces();
    if (!is_thin(metal.exact.faces(), grid, a) || stated.size(a) == 0) continue;
    const double slack = kSnapTolerance * grid.axes[a].finest;
    point[a] = metal.exact.faces().center(a);
    faces.low[a] = stated.low[a] + slack;
    faces.high[a] = stated.high[a] - slack;
  }
  return later.snapped.with_faces(faces).contains(point);
}

bool is_opaque(const Material& material, double thickness, const Grid& grid, const Band& band) {
  if (material.is_perfect_conductor()) return true;
  // A film of this conductance lets 0.2 % of the field through.
  constexpr double kOpaqueFilm = 1000;
  const double attenuation = material.conductivity * kVacuumImpedance;
  const double skin_depth =
      std::sqrt(kLightSpeed / (std::numbers::pi * band.center() * attenuation));
  return skin_depth < grid.coarsest_spacing() / 2 && attenuation * thickness > kOpaqueFilm;
}

std::vector<Piece> place_objects(const Scene& scene, const Grid& grid) {
  std::vector<Piece> pieces;
  bool metal_below = is_opaque(scene.background, kInfinity, grid, scene.band);
  for (int object = 0; object < std::ssize(scene.objects); ++object) {
    const auto& [shape, material, listed] = scene.objects[object];
    const Solid stated(shape, kSnapTolerance * grid.finest_spacing());
    const Solid solid = without_outer_faces(stated, grid);
    const bool opaque = is_opaque(material, solid.thickness(), grid, scene.band);
    const bool flat = solid.thickness() == 0;
    if (flat && !opaque && (!metal_below || material.conductivity > 0)) {
      refuse(object,
             "it has no volume, so it would have no effect; give it a thickness (only \"pec\", "
             "or a hole in metal, can be a sheet)");
    }
    const bool conformal = kConformalStepping && scene.averaging == Averaging::full &&
                           material.is_perfect_conductor() && !is_thin(solid.bounds(), grid, 0) &&
                           !is_thin(solid.bounds(), grid, 1) && !is_thin(solid.bounds(), grid, 2);
    bool in_region = false;
    bool on_grid = !opaque && !flat;
    for (const Piece& image :
         periodic_images({solid, snap(solid, grid, opaque), object, opaque, conformal}, grid)) {
      pieces.push_back(image);
      if (!reaches_region(image.exact, grid)) continue;
      in_region = true;
      on_grid = on_grid || holds_an_edge(image.snapped, grid);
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
