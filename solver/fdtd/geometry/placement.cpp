#include "solver/fdtd/geometry/placement.hpp"

#include <fmt/core.h>

#include <numbers>
#include <span>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/geometry/conformal.hpp"
#include "solver/fdtd/geometry/snapping.hpp"

namespace maxton::fdtd {
namespace {

constexpr int kMostPeriodsSpanned = 16;
constexpr std::size_t kMostPieces = 1'000'000;

/// A face on the region's edge, or one that meets its own image, is no interface.
Solid without_outer_faces(const Solid& solid, const Grid& grid) {
  Bounds faces = solid.faces();
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    const double slack = kSnapTolerance * axis.finest;
    if (faces.size(a) == 0) continue;
    const bool fills_period = faces.size(a) >= axis.high() - axis.low - slack;
    if (axis.periodic() ? fills_period : faces.low[a] <= axis.low + slack) faces.low[a] = -HUGE_VAL;
    if (axis.periodic() ? fills_period : faces.high[a] >= axis.high() - slack)
      faces.high[a] = HUGE_VAL;
  }
  return solid.with_faces(faces);
}

/// The widest cell that the solid's surface passes through.
double cell_at_surface(const Solid& solid, const Grid& grid) {
  if (std::ranges::all_of(grid.axes, &Axis::is_uniform)) return grid.coarsest_spacing();
  double widest = 0;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    const double low = solid.bounds().low[a];
    const double high = solid.bounds().high[a];
    if (axis.single()) continue;
    if (solid.body().varies[a]) widest = std::max(widest, axis.widest_within(low, high));
    for (const double inside : {low + solid.slack(), high - solid.slack()}) {
      if (std::isfinite(inside)) widest = std::max(widest, axis.width_at(inside));
    }
  }
  return widest > 0 ? widest : grid.coarsest_spacing();
}

bool reaches_region(const Solid& solid, const Grid& grid) {
  Bounds region = region_of(grid);
  for (int a = 0; a < 3; ++a) {
    // A sheet may lie on the region's edge.
    const double margin = solid.faces().size(a) == 0 ? 4 * kSnapTolerance * grid.axes[a].finest : 0;
    region.low[a] -= margin;
    region.high[a] += margin;
  }
  return solid.overlap(region) != Overlap::none;
}

class Placer {
 public:
  Placer(const Scene& scene, const Grid& grid)
      : scene_(scene),
        grid_(grid),
        metal_below_(is_opaque(scene.background, HUGE_VAL, grid.coarsest_spacing(), scene.band)) {}

  std::vector<Piece> place_all() && {
    const std::vector<Object>& objects = scene_.objects;
    bool in_region = false;
    for (object_ = 0; object_ < std::ssize(objects); ++object_) {
      const auto is_twin = [&](int other) {
        return other >= 0 && other < std::ssize(objects) && objects[other].listed &&
               objects[other].listed == objects[object_].listed;
      };
      const bool is_copy = is_twin(object_ - 1) || is_twin(object_ + 1);
      in_region = place(is_copy) || (in_region && is_twin(object_ - 1));
      if (in_region || is_twin(object_ + 1)) continue;
      refuse(
          fmt::format("{} outside the modelled region and touches no cell; move it, check its "
                      "length unit, or enlarge grid.size",
                      is_copy ? "each copy of it lies" : "it lies"));
    }
    return std::move(pieces_);
  }

 private:
  [[noreturn]] void refuse(const std::string& why) const {
    throw SceneError(key_of(scene_.objects, object_), why);
  }

  [[nodiscard]] Piece make_piece() const {
    const Object& object = scene_.objects[object_];
    const Solid solid =
        without_outer_faces(Solid(object.shape, kSnapTolerance * grid_.finest_spacing()), grid_);
    const bool opaque =
        object.material.conductivity > 0 &&
        is_opaque(object.material, solid.thickness(), cell_at_surface(solid, grid_), scene_.band);
    Piece piece{solid, snap(solid, grid_, opaque), object_, opaque};
    if (!opaque) return piece;
    const bool thick = is_thick(solid, grid_);
    const auto is_sheet = [&](int axis) { return is_thin(solid.faces(), grid_, axis); };
    piece.conformal = thick && is_conformal(object, scene_);
    piece.sealed =
        !thick && !solid.is_plain() && std::ranges::none_of(std::array{0, 1, 2}, is_sheet);
    return piece;
  }

  /// Returns whether the object reaches the region.
  bool place(bool is_copy) {
    const Piece piece = make_piece();
    const bool flat = piece.exact.thickness() == 0;
    if (flat && !piece.opaque &&
        (!metal_below_ || scene_.objects[object_].material.conductivity > 0)) {
      refuse(
          "it has no volume, so it would have no effect; give it a thickness (only \"pec\", "
          "or a hole in metal, can be a sheet)");
    }
    const std::size_t first = pieces_.size();
    add_images(piece, 0);
    bool in_region = false;
    bool on_grid = piece.conformal || (!piece.opaque && !flat);
    for (const Piece& image : std::span(pieces_).subspan(first)) {
      if (!reaches_region(image.exact, grid_)) continue;
      in_region = true;
      // An array may run out of the region anywhere.
      const Bounds& bounds = image.exact.bounds();
      const bool on_rim = is_copy && bounds.clamped_to(region_of(grid_)).volume() < bounds.volume();
      on_grid = on_grid || holds_an_edge(image.snapped, grid_) ||
                (on_rim && is_thick(image.exact, grid_));
    }
    if (in_region && !on_grid) {
      refuse(
          fmt::format("{} too small to touch any cell's edge; enlarge it, or refine grid.spacing",
                      is_copy ? "a copy of it is" : "it is"));
    }
    metal_below_ = metal_below_ || piece.opaque;
    return in_region;
  }

  /// Adds the copies of a piece, whole periods apart along the axes from `a` on, that come within a
  /// cell of the region.
  void add_images(const Piece& piece, int a) {
    if (a == 3) {
      if (pieces_.size() == kMostPieces) {
        refuse(
            fmt::format("with their periodic images there are more than {} objects; use fewer, "
                        "or enlarge the period",
                        kMostPieces));
      }
      pieces_.push_back(piece);
      return;
    }
    const Axis& axis = grid_.axes[a];
    const Bounds& bounds = piece.exact.bounds();
    if (!axis.periodic() || (std::isinf(bounds.size(a)) && !piece.exact.body().varies[a])) {
      add_images(piece, a + 1);
      return;
    }
    const double period = axis.high() - axis.low;
    if (bounds.size(a) > kMostPeriodsSpanned * period) {
      refuse(
          fmt::format("it spans more than {} periods along {}; shrink it, or use a shape that "
                      "does not change along that axis",
                      kMostPeriodsSpanned, kAxisNames[axis.stated]));
    }
    const double first = std::ceil((axis.position(-1) - bounds.high[a]) / period);
    const double last = std::floor((axis.position(axis.cells + 1) - bounds.low[a]) / period);
    for (int i = 0; i <= last - first; ++i) {
      Piece image = piece;
      image.exact = piece.exact.moved(a, (first + i) * period);
      image.snapped = piece.snapped.moved(a, (first + i) * period);
      add_images(image, a + 1);
    }
  }

  const Scene& scene_;
  const Grid& grid_;
  bool metal_below_;
  int object_ = 0;
  std::vector<Piece> pieces_;
};

}  // namespace

bool is_opaque(const Material& material, double thickness, double cell, const Band& band) {
  if (material.is_perfect_conductor()) return true;
  // A film of this conductance lets 0.2 % of the field through.
  constexpr double kOpaqueFilm = 1000;
  const double attenuation = material.conductivity * kVacuumImpedance;
  const double skin_depth =
      std::sqrt(kLightSpeed / (std::numbers::pi * band.center() * attenuation));
  return skin_depth < cell / 2 && attenuation * thickness > kOpaqueFilm;
}

bool is_conformal(const Material& material, const Scene& scene) {
  return scene.averaging == Averaging::full && material.is_perfect_conductor();
}

Bounds region_of(const Grid& grid, double margin) {
  Bounds region;
  for (int a = 0; a < 3; ++a) {
    region.low[a] = grid.axes[a].position(grid.axes[a].region.begin - margin);
    region.high[a] = grid.axes[a].position(grid.axes[a].region.end + margin);
  }
  return region;
}

std::vector<Piece> place_objects(const Scene& scene, const Grid& grid) {
  return Placer(scene, grid).place_all();
}

}  // namespace maxton::fdtd
