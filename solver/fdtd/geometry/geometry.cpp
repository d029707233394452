#include "solver/fdtd/geometry/geometry.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <numbers>

#include "solver/core/constants.hpp"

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

}  // namespace

/// Volume sums over the media in a box. Metal is left out.
struct Geometry::Mixture {
  double volume = 0;
  std::complex<double> permittivity;
  std::complex<double> inverse_permittivity;
  int last_medium = 0;
  bool blended = false;
};

Geometry::Geometry(const Scene& scene, const Grid& grid)
    : grid_(grid),
      pieces_(place_objects(scene, grid)),
      background_is_opaque_(
          is_opaque(scene.background, std::numeric_limits<double>::infinity(), grid, scene.band)),
      omega_epsilon0_(2 * std::numbers::pi * scene.band.center() * kVacuumPermittivity) {
  std::map<Medium, int> known;
  const auto number = [&](const Material& material) {
    const Medium medium{material.permittivity, material.conductivity};
    const auto [entry, is_new] = known.try_emplace(medium, static_cast<int>(media_.size()));
    if (is_new) media_.push_back(medium);
    return entry->second;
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
  const double layer = kEdgeLayer * along.spacing;
  return std::clamp(position, along.low + layer, along.high() - layer);
}

Bounds Geometry::cell_around(const Vec3& point) const {
  Bounds box;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid_.axes[a];
    box.low[a] = point[a] - axis.spacing / 2;
    box.high[a] = point[a] + axis.spacing / 2;
    if (axis.periodic()) continue;
    const double layer = kEdgeLayer * axis.spacing;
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
    if (!metal.opaque || !metal.snapped.contains(point)) continue;
    const auto removes_it = [&](const Piece* later) {
      return !later->opaque && covers(*later, metal, point, grid_);
    };
    if (std::ranges::none_of(pieces.first(level), removes_it))
      return medium_of_object_[metal.object];
  }
  const auto holds_point = [&](const Piece* piece) { return piece->snapped.contains(point); };
  if (stack.floor_is_opaque && std::ranges::none_of(pieces, holds_point)) return stack.floor;
  return std::nullopt;
}

std::optional<int> Geometry::metal_on_edge(const Stack& stack, const Index3& cell, int axis) const {
  if (!stack.floor_is_opaque && std::ranges::none_of(stack.pieces, &Piece::opaque)) {
    return std::nullopt;
  }
  const Vec3 midpoint = grid_.position(grid_.wrapped(cell), kElectric + axis);
  // An edge in the metal's surface is metal, so look just to each side of it.
  for (int corner = 0; corner < 4; ++corner) {
    Vec3 point = {clamped(0, midpoint[0]), clamped(1, midpoint[1]), clamped(2, midpoint[2])};
    for (int side = 0; side < 2; ++side) {
      const int across = (axis + 1 + side) % 3;
      const double step = kSnapTolerance * grid_.axes[across].spacing;
      point[across] += (corner >> side & 1) != 0 ? step : -step;
    }
    if (const auto metal = metal_at(stack, point)) return metal;
  }
  return std::nullopt;
}

void Geometry::add(int medium, double volume, Mixture& mixture) const {
  if (volume == 0) return;
  const std::complex permittivity(media_[medium].permittivity,
                                  media_[medium].conductivity / omega_epsilon0_);
  mixture.blended = mixture.blended || (mixture.volume > 0 && medium != mixture.last_medium);
  mixture.last_medium = medium;
  mixture.volume += volume;
  mixture.permittivity += volume * permittivity;
  mixture.inverse_permittivity += volume / std::norm(permittivity) * std::conj(permittivity);
}

void Geometry::mix(const Stack& stack, std::size_t top, const Bounds& box, double weight, int depth,
                   Mixture& mixture) const {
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
        mix(stack, level, below, weight, depth, mixture);
        mix(stack, level, above, weight, depth, mixture);
        return;
      }
      const bool hard = piece.exact.thickness() < 4 * box.size(0) ||
                        has_surface(std::span(stack.pieces).subspan(level + 1), box);
      if (depth < (hard ? kSharedSurfaceDepth : kLoneSurfaceDepth)) {
        for (int i = 0; i < 8; ++i) mix(stack, level, octant(box, i), weight, depth + 1, mixture);
        return;
      }
      share = piece.exact.round_share(box);
    }
    if (!piece.opaque) add(medium_of_object_[piece.object], weight * share * box.volume(), mixture);
    weight *= 1 - share;
    if (weight == 0) return;
  }
  if (!stack.floor_is_opaque) add(stack.floor, weight * box.volume(), mixture);
}

Medium Geometry::edge_medium(const Stack& stack, const Index3& cell, int axis) const {
  if (const auto metal = metal_on_edge(stack, cell, axis)) return media_[*metal];

  const Bounds box = cell_around(grid_.position(grid_.wrapped(cell), kElectric + axis));
  Mixture mixture;
  mix(stack, 0, box, 1, 0, mixture);
  if (!mixture.blended) return media_[mixture.last_medium];

  Vec3 normals{};
  for (const Piece* piece : stack.pieces) {
    const Overlap overlap = piece->exact.overlap(box);
    if (overlap == Overlap::full) break;
    if (overlap == Overlap::none || piece->opaque) continue;
    std::ranges::transform(normals, piece->exact.squared_normals(box), normals.begin(),
                           std::plus{});
  }
  const double all = normals[0] + normals[1] + normals[2];
  const double across = all > 0 ? normals[axis] / all : 1.0 / 3;
  // Layers act in series on a field across them, and in parallel on a field along them.
  const std::complex<double> permittivity =
      1.0 / (across * mixture.inverse_permittivity / mixture.volume +
             (1 - across) * mixture.volume / mixture.permittivity);
  return {permittivity.real(), std::max(permittivity.imag(), 0.0) * omega_epsilon0_};
}

}  // namespace maxton::fdtd
