// Geometry's answers on where metal lies.

#include "solver/fdtd/geometry/dissection.hpp"
#include "solver/fdtd/geometry/geometry.hpp"
#include "solver/fdtd/geometry/snapping.hpp"
#include "solver/fdtd/geometry/staircase.hpp"

namespace maxton::fdtd {
namespace {

bool is_staircase(const Piece* piece) { return piece->opaque && !piece->conformal; }

Vec3 as_vec3(const Index3& cell) { return {1.0 * cell[0], 1.0 * cell[1], 1.0 * cell[2]}; }

/// Looks as far to each side of a flat box as dissect() does.
bool touches(const Solid& solid, const Bounds& box) {
  Vec3 nudge{};
  for (int a = 0; a < 3; ++a) nudge[a] = box.size(a) > 0 ? 0 : 2 * solid.slack();
  return solid.overlap({vec::difference(box.low, nudge), vec::sum(box.high, nudge)}) !=
         Overlap::none;
}

/// A staircase that reaches as far as was stated, except across a sheet.
Solid stretched(const Piece& piece, const Grid& grid) {
  Bounds faces = piece.snapped.faces();
  Bounds stated = piece.exact.faces();
  for (int a = 0; a < 3; ++a) {
    if (is_thin(stated, grid, a)) stated.low[a] = stated.high[a] = faces.center(a);
  }
  faces.include(stated);
  return piece.snapped.with_faces(faces);
}

}  // namespace

void Geometry::seal_shells() {
  for (Piece& metal : pieces_) {
    if (!metal.conformal) continue;
    tree_.visit(metal.exact.bounds(), [&](int index) {
      const Piece& other = pieces_[index];
      metal.sealed =
          other.object > metal.object && !other.opaque && leaves_thin_wall(other, metal, grid_);
      return !metal.sealed;
    });
    metal.conformal = !metal.sealed;
  }
}

Bounds Geometry::flat_box_between(const Vec3& from, const Vec3& to) const {
  Bounds box = box_between(from, to);
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid_.axes[a];
    const auto [begin, end] = axis.region;
    if (axis.periodic() || (to[a] > begin && from[a] < end)) continue;
    // What lies on the region's edge or past it sees only the inside, and does not change outwards.
    const double hair = 8 * kSnapTolerance * axis.finest;
    box.low[a] = box.high[a] = to[a] <= begin ? axis.low + hair : axis.high() - hair;
  }
  return box;
}

double Geometry::conformal_share(const Stack& stack, const Vec3& from, const Vec3& to) const {
  if (!stack.floor_is_conformal && std::ranges::none_of(stack.pieces, &Piece::conformal)) return 1;
  const Bounds box = flat_box_between(from, to);
  const auto share_with = [&](Fills layers) {
    for (const Piece* piece : stack.pieces) {
      if (piece->conformal) layers.push_back({&piece->exact, kMetal});
      if (!piece->opaque) layers.push_back({&piece->as_hole(), 0});
    }
    const double open =
        1 - metal_share(dissect(layers, stack.floor_is_conformal ? kMetal : 0, box));
    return open < kSnapTolerance ? 0 : open > 1 - kSnapTolerance ? 1 : open;
  };
  const double open = share_with({});
  const bool is_edge = std::ranges::count(vec::difference(to, from), 0) == 2;
  if (open == 0 || open == 1 || !is_edge) return open;
  // Snapping must not lift a wire or a sheet off the conductor that it stands on.
  for (const Piece* piece : stack.pieces) {
    if (!is_staircase(piece) || piece->sealed) continue;
    const Solid solid = stretched(*piece, grid_);
    if (share_with({{&solid, kMetal}}) == 0) return 0;
  }
  return open;
}

std::optional<int> Geometry::staircase_on_edge(const Stack& stack, const Index3& cell,
                                               int axis) const {
  const bool stepped_floor = stack.floor_is_opaque && !stack.floor_is_conformal;
  if (!stepped_floor && std::ranges::none_of(stack.pieces, is_staircase)) return std::nullopt;
  const Index3 own = grid_.wrapped(cell);
  const Vec3 midpoint = grid_.position(own, kElectric + axis);
  EdgeSite edge;
  edge.probes.fill({clamped(0, midpoint[0]), clamped(1, midpoint[1]), clamped(2, midpoint[2])});
  Vec3 from = as_vec3(own);
  Vec3 to = from;
  from[axis] = to[axis] += 0.5;
  for (int side = 0; side < 2; ++side) {
    const int across = (axis + 1 + side) % 3;
    const double step = kSnapTolerance * grid_.axes[across].finest;
    for (int i = 0; i < 4; ++i) edge.probes[i][across] += (i >> side & 1) != 0 ? step : -step;
    // What only touches the dual face counts.
    from[across] -= 0.5 + 4 * kSnapTolerance;
    to[across] += 0.5 + 4 * kSnapTolerance;
  }
  edge.dual_face = flat_box_between(from, to);
  if (const Piece* metal = staircase_on(edge, stack.pieces, grid_))
    return medium_of_object_[metal->object];
  const auto is_bare = [&](const Vec3& probe) {
    return std::ranges::none_of(stack.pieces,
                                [&](const Piece* piece) { return piece->snapped.contains(probe); });
  };
  if (stepped_floor && std::ranges::any_of(edge.probes, is_bare)) return stack.floor;
  return std::nullopt;
}

double Geometry::open_share(const Stack& stack, const Vec3& from, const Vec3& to) const {
  if (const auto axis = vec::axis_along(vec::difference(to, from))) {
    Index3 cell;
    for (int a = 0; a < 3; ++a) cell[a] = static_cast<int>(std::floor(from[a]));
    const auto metal = staircase_on_edge(stack, cell, *axis);
    if (metal && materials_[*metal].is_perfect_conductor()) return 0;
  }
  return conformal_share(stack, from, to);
}

std::optional<int> Geometry::metal_on_edge(const Stack& stack, const Index3& cell, int axis) const {
  if (!stack.floor_is_opaque && std::ranges::none_of(stack.pieces, &Piece::opaque))
    return std::nullopt;
  if (const auto metal = staircase_on_edge(stack, cell, axis)) return metal;
  const Vec3 from = as_vec3(cell);
  const Vec3 to = vec::sum(from, kUpright[axis]);
  if (conformal_share(stack, from, to) > 0) return std::nullopt;
  const Bounds edge = flat_box_between(from, to);
  const auto top = std::ranges::find_if(stack.pieces, [&](const Piece* piece) {
    return piece->conformal && touches(piece->exact, edge);
  });
  const int metal = top != stack.pieces.end() ? medium_of_object_[(*top)->object] : stack.floor;
  return materials_[metal].is_perfect_conductor() ? conductor_ : metal;
}

}  // namespace maxton::fdtd
