#include "solver/fdtd/sources/placement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "solver/core/errors.hpp"
#include "solver/fdtd/geometry/features.hpp"

namespace maxton::fdtd {
namespace {

/// In cells, the least and the usual: from a face to the region's edge, for the monitors of the
/// scattered field.
constexpr int kLeastMargin = 2;
constexpr int kMargin = 3;

constexpr std::string_view kPlane = "source plane";
constexpr std::string_view kBox = "total-field box";

/// One side of the region, from which cells are counted inwards.
struct Side {
  const Axis& axis;
  int side;

  [[nodiscard]] double depth_of(double position) const {
    const double index = axis.index_at(position);
    return side == 0 ? index - axis.region.begin : axis.region.end - index;
  }
  [[nodiscard]] int cells_before(double position) const {
    return static_cast<int>(std::floor(
        std::clamp(depth_of(position), -1.0, 1.0 * axis.region.size()) + kSnapTolerance));
  }
  [[nodiscard]] int node_at(int depth) const {
    return side == 0 ? axis.region.begin + depth : axis.region.end - depth;
  }
  [[nodiscard]] char name() const { return kAxisNames[axis.stated]; }
};

void set_face(TotalField& total, int axis, const Side& side, int depth) {
  (side.side == 0 ? total.cells[axis].begin : total.cells[axis].end) = side.node_at(depth);
}

[[noreturn]] void refuse_room(const Side& side, double obstacle, std::string_view what) {
  const Axis& axis = side.axis;
  const double center = (axis.low + axis.high()) / 2;
  const double width = axis.width(side.node_at(0));
  const double beyond = (side.side == 0 ? center - obstacle : obstacle - center);
  const int cells = kLeastGap + kLeastMargin;
  // One cell more allows for where the grid's planes fall.
  const double needed = 2 * (std::max(beyond, 0.0) + (cells + 1) * width);
  throw SceneError("grid.size",
                   fmt::format("there is too little room for the {}, which needs {} cells between "
                               "the objects and the region's edge; make the size along {} at least "
                               "{:.4g} m, from {:.4g} m",
                               what, cells, side.name(), needed, axis.high() - axis.low));
}

/// The position nearest to a side of any object that is no layer.
std::optional<double> nearest_object(const Scene& scene, const Layers& layers, int axis,
                                     const Side& side, std::string_view what) {
  std::optional<double> nearest;
  for (const std::size_t object : layers.others) {
    const Bounds bounds = bounds_of(scene.objects[object].shape);
    const double end = side.side == 0 ? bounds.low[axis] : bounds.high[axis];
    const bool is_endless =
        std::isinf(end) ||
        (side.depth_of(end) <= kSnapTolerance &&
         Side{side.axis, 1 - side.side}.depth_of(
             side.side == 0 ? bounds.high[axis] : bounds.low[axis]) <= kSnapTolerance &&
         std::holds_alternative<Box>(scene.objects[object].shape));
    if (is_endless) {
      throw SceneError(key_of(scene.objects, object),
                       fmt::format("it runs out of the region along {0}, through the {1}, and is "
                                   "no layer; shorten it, make it a box that fills the region "
                                   "along the other layers, or make {0} periodic",
                                   side.name(), what));
    }
    if (!nearest || side.depth_of(end) < side.depth_of(*nearest)) nearest = end;
  }
  return nearest;
}

/// The depth of a face of a box that the user has placed.
std::optional<int> stated_depth(const Scene& scene, int axis, const Side& side, int room) {
  for (std::size_t i = 0; i < scene.sources.size(); ++i) {
    const auto* wave = std::get_if<PlaneWave>(&scene.sources[i]);
    if (wave == nullptr || !wave->box_size) continue;
    const double center = wave->box_center.value_or(scene.region.center)[axis];
    const double half = (*wave->box_size)[axis] / 2;
    const double face = side.side == 0 ? center - half : center + half;
    const int depth = std::isinf(half) ? kLeastMargin : side.cells_before(face);
    if (depth >= kLeastMargin && depth <= room - kLeastGap) return depth;
    throw SceneError(
        fmt::format("sources.{}.size", i),
        fmt::format(
            "the total-field box has a face at {} = {:.4g} m, which must lie between {:.4g} "
            "and {:.4g} m, clear of the objects and of the region's edge",
            side.name(), face, side.axis.position(side.node_at(kLeastMargin)),
            side.axis.position(side.node_at(room - kLeastGap))));
  }
  return std::nullopt;
}

}  // namespace

std::optional<double> first_interface(const Scene& scene, const Grid& grid, const Layers& layers) {
  const Side side{grid.axes[layers.normal], layers.entrance_side()};
  std::optional<double> first = nearest_object(scene, layers, layers.normal, side, kPlane);
  for (const double face : layers.faces) {
    if (!first || side.depth_of(face) < side.depth_of(*first)) first = face;
  }
  return first;
}

TotalField place_plane(const Scene& scene, const Grid& grid, const Layers& layers) {
  const Side side{grid.axes[layers.normal], layers.entrance_side()};
  const double first = first_interface(scene, grid, layers)
                           .value_or(side.side == 0 ? side.axis.high() : side.axis.low);
  const int room = side.cells_before(first);
  if (room < kLeastMargin + kLeastGap) refuse_room(side, first, kPlane);
  TotalField total;
  set_face(total, layers.normal, side, std::clamp(room - kGap, kLeastMargin, kMargin));
  return total;
}

TotalField place_box(const Scene& scene, const Grid& grid, const Layers& layers) {
  TotalField total;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    for (const Side& side : {Side{axis, 0}, Side{axis, 1}}) {
      if (axis.sides[side.side] != Boundary::pml) continue;
      const std::optional<double> nearest = nearest_object(scene, layers, a, side, kBox);
      const double obstacle = nearest.value_or((axis.low + axis.high()) / 2);
      const int room = side.cells_before(obstacle);
      if (room < kLeastMargin + kLeastGap) refuse_room(side, obstacle, kBox);
      const int usual =
          std::max(nearest ? room - kGap : std::min(room - kGap, kMargin), kLeastMargin);
      const int deepest = nearest ? room : axis.region.size();
      set_face(total, a, side, stated_depth(scene, a, side, deepest).value_or(usual));
    }
  }
  return total;
}

std::string describe(const TotalField& total, const Grid& grid) {
  std::array<std::string, 3> parts;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    std::string& part = parts[axis.stated];
    for (const int side : {0, 1}) {
      if (!total.has_face(a, side)) continue;
      const std::string_view word = side == 0 ? "from" : part.empty() ? "up to" : "to";
      part += fmt::format(" {} {:.4g}", word, axis.position(total.face(a, side)));
    }
    if (!part.empty()) part = fmt::format(", {}{} m", kAxisNames[axis.stated], part);
  }
  return "total field" + fmt::format("{}", fmt::join(parts, "")).substr(1);
}

}  // namespace maxton::fdtd
