#include "solver/fdtd/geometry/geometry.hpp"

#include <algorithm>
#include <limits>

#include "solver/fdtd/geometry/conformal.hpp"

namespace maxton::fdtd {
namespace {

/// The absorber repeats what a layer this many cells thick, just inside the region, holds.
constexpr double kEdgeLayer = 1e-3;

/// How often a box is cut in eight before a round surface in it counts as flat.
constexpr int kLoneSurfaceDepth = 1;
constexpr int kSharedSurfaceDepth = 2;

Bounds octant(const Bounds& box, int which) {
  Bounds part = box;
  for (int axis = 0; axis < 3; ++axis) {
    ((which >> axis & 1) != 0 ? part.low : part.high)[axis] = box.center(axis);
  }
  return part;
}

bool has_surface(std::span<const Piece* const> pieces, const Bounds& box) {
  for (const Piece* piece : pieces) {
    const Overlap overlap = piece->exact.overlap(box);
    if (overlap != Overlap::none) return overlap == Overlap::partial;
  }
  return false;
}

void add(int material, double volume, Blend& blend) {
  if (volume == 0) return;
  const auto place = std::ranges::lower_bound(blend.shares, material, {}, &Share::material);
  if (place != blend.shares.end() && place->material == material) {
    place->fraction += volume;
  } else {
    blend.shares.insert(place, {material, volume});
  }
}

}  // namespace

Geometry::Geometry(const Scene& scene, const Grid& grid)
    : grid_(grid),
      pieces_(place_objects(scene, grid)),
      background_is_opaque_(
          is_opaque(scene.background, std::numeric_limits<double>::infinity(), grid, scene.band)),
      conformal_(kConformalStepping && scene.averaging == Averaging::full) {
  const auto number = [&](const Material& material) {
    const auto known = std::ranges::find(materials_, material) - materials_.begin();
    if (known == std::ssize(materials_)) materials_.push_back(material);
    return static_cast<int>(known);
  };
  number(scene.background);
  for (const Object& object : scene.objects) medium_of_object_.push_back(number(object.material));
}

Geometry::Stack Geometry::everything() const {
  Stack stack{.pieces = {}, .floor = 0, .floor_is_opaque = background_is_opaque_};
  for (const Piece& piece : pieces_) stack.pieces.push_back(&piece);
  std::ranges::reverse(stack.pieces);
  return stack;
}

Geometry::Stack Geometry::narrowed(const Stack& stack, const IndexBox& cells) const {
  Bounds reach;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid_.axes[a];
    Range range = cells[a];
    if (axis.periodic()) {
      const int begin = wrap(range.begin, axis.cells);
      range = begin + range.size() <= axis.cells ? Range{begin, begin + range.size()} : axis.region;
    } else {
      range = {axis.region.clamp(range.begin), axis.region.clamp(range.end - 1) + 1};
    }
    // An edge averages over half a cell each way, and snapping can carry a gap a cell from its
    // node.
    reach.low[a] = axis.position(range.begin - 1 - kEdgeLayer);
    reach.high[a] = axis.position(range.end + 0.5 + kEdgeLayer);
  }
  Stack kept{.pieces = {}, .floor = stack.floor, .floor_is_opaque = stack.floor_is_opaque};
  for (const Piece* piece : stack.pieces) {
    const Overlap overlap = piece->exact.overlap(reach);
    if (overlap == Overlap::partial) kept.pieces.push_back(piece);
    if (overlap == Overlap::full) {
      kept.floor = medium_of_object_[piece->object];
      kept.floor_is_opaque = piece->opaque;
      break;
    }
  }
  return kept;
}

double Geometry::clamped(int axis, double position) const {
  const Axis& along = grid_.axes[axis];
  if (along.periodic() || along.holds(position)) return position;
  const double layer = kEdgeLayer * along.finest;
  return std::clamp(position, along.low + layer, along.high() - layer);
}

Bounds Geometry::box_between(const Vec3& from, const Vec3& to) const {
  Bounds box;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid_.axes[a];
    const double periods = axis.periodic() ? std::floor((from[a] + to[a]) / 2 / axis.cells) : 0;
    box.low[a] = axis.position(from[a] - periods * axis.cells);
    box.high[a] = axis.position(to[a] - periods * axis.cells);
    if (axis.periodic()) continue;
    const double layer = kEdgeLayer * axis.finest;
    box.low[a] = std::clamp(box.low[a], axis.low, axis.high() - layer);
    box.high[a] = std::clamp(box.high[a], axis.low + layer, axis.high());
  }
  return box;
}

std::optional<int> Geometry::object_at(const Vec3& point) const {
  const Vec3 inside = {clamped(0, point[0]), clamped(1, point[1]), clamped(2, point[2])};
  const auto top = std::find_if(pieces_.rbegin(), pieces_.rend(),
                                [&](const Piece& piece) { return piece.exact.contains(inside); });
  return top == pieces_.rend() ? std::nullopt : std::optional(top->object);
}

std::optional<int> Geometry::metal_at(const Stack& stack, const Vec3& point) const {
  const std::span pieces(stack.pieces);
  for (std::size_t level = 0; level < pieces.size(); ++level) {
    const Piece& metal = *pieces[level];
    if (!metal.opaque || metal.conformal || !metal.snapped.contains(point)) continue;
    const auto removes_it = [&](const Piece* later) {
      return !later->opaque && covers(*later, metal, point, grid_);
    };
    if (std::ranges::none_of(pieces.first(level), removes_it))
      return medium_of_object_[metal.object];
  }
  const auto holds_point = [&](const Piece* piece) { return piece->snapped.contains(point); };
  if (stack.floor_is_opaque && !has_conformal_floor(stack) &&
      std::ranges::none_of(pieces, holds_point))
    return stack.floor;
  return std::nullopt;
}

std::optional<int> Geometry::snapped_metal_on_edge(const Stack& stack, const Index3& cell,
                                                   int axis) const {
  if (!stack.floor_is_opaque && std::ranges::none_of(stack.pieces, &Piece::opaque)) {
    return std::nullopt;
  }
  const Vec3 midpoint = grid_.position(grid_.wrapped(cell), kElectric + axis);
  // An edge in the metal's surface is metal, so look just to each side of it.
  for (int corner = 0; corner < 4; ++corner) {
    Vec3 point = {clamped(0, midpoint[0]), clamped(1, midpoint[1]), clamped(2, midpoint[2])};
    for (int side = 0; side < 2; ++side) {
      const int across = (axis + 1 + side) % 3;
      const double step = kSnapTolerance * grid_.axes[across].finest;
      point[across] += (corner >> side & 1) != 0 ? step : -step;
    }
    if (const auto metal = metal_at(stack, point)) return metal;
  }
  return std::nullopt;
}

void Geometry::mix(const Stack& stack, std::size_t top, const Bounds& box, double weight, int depth,
                   Blend& blend) const {
  for (std::size_t level = top; level < stack.pieces.size(); ++level) {
    const Piece& piece = *stack.pieces[level];
    const Overlap overlap = piece.exact.overlap(box);
    if (overlap == Overlap::none) continue;
    double share = 1;
    if (overlap == Overlap::partial) {
      // Cutting along flat faces is exact, also where two objects meet.
      if (const auto cut = piece.exact.cut_through(box)) {
        Bounds below = box;
        Bounds above = box;
        below.high[cut->axis] = above.low[cut->axis] = cut->position;
        mix(stack, level, below, weight, depth, blend);
        mix(stack, level, above, weight, depth, blend);
        return;
      }
      const bool hard = piece.exact.thickness() < 4 * box.size(0) ||
                        has_surface(std::span(stack.pieces).subspan(level + 1), box);
      if (depth < (hard ? kSharedSurfaceDepth : kLoneSurfaceDepth)) {
        for (int i = 0; i < 8; ++i) mix(stack, level, octant(box, i), weight, depth + 1, blend);
        return;
      }
      share = piece.exact.round_share(box);
    }
    if (!piece.opaque) add(medium_of_object_[piece.object], weight * share * box.volume(), blend);
    weight *= 1 - share;
    if (weight == 0) return;
  }
  if (!stack.floor_is_opaque) add(stack.floor, weight * box.volume(), blend);
}

Blend Geometry::blend(const Stack& stack, const Vec3& from, const Vec3& to) const {
  const Bounds box = box_between(from, to);
  Blend blend;
  mix(stack, 0, box, 1, 0, blend);
  double volume = 0;
  for (const Share& share : blend.shares) volume += share.fraction;
  for (Share& share : blend.shares) share.fraction /= volume;
  if (blend.shares.size() < 2) return blend;

  for (const Piece* piece : stack.pieces) {
    const Overlap overlap = piece->exact.overlap(box);
    if (overlap == Overlap::full) break;
    if (overlap == Overlap::partial && !piece->opaque) piece->exact.add_normals(box, blend.normal);
  }
  const double trace = blend.normal[0][0] + blend.normal[1][1] + blend.normal[2][2];
  for (int a = 0; a < 3; ++a) {
    for (double& entry : blend.normal[a]) entry = trace > 0 ? entry / trace : 0;
    if (trace == 0) blend.normal[a][a] = 1.0 / 3;
  }
  return blend;
}

}  // namespace maxton::fdtd
