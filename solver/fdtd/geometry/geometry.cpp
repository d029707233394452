#include "solver/fdtd/geometry/geometry.hpp"

#include <unordered_map>

#include "solver/fdtd/geometry/dissection.hpp"
#include "solver/fdtd/geometry/estimate.hpp"

namespace maxton::fdtd {
namespace {

using Reaches = boost::container::small_vector<Bounds, 8>;

BoxTree tree_of(const std::vector<Piece>& pieces, const Grid& grid) {
  const Bounds all = region_of(grid, 2);
  std::vector<Bounds> bounds(pieces.size());
  std::ranges::transform(pieces, bounds.begin(),
                         [&](const Piece& piece) { return piece.exact.bounds().clamped_to(all); });
  return BoxTree(bounds);
}

/// Where the values in a box of cells look: one box, or several if it lies at a periodic side.
Reaches reaches_of(const Grid& grid, const IndexBox& cells, double edge_layer) {
  Reaches reaches(1);
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    // An edge averages over half a cell each way, and snapping can carry a gap a cell from its
    // node.
    const auto set = [&](Bounds& reach, Range range) {
      reach.low[a] = axis.position(range.begin - 1 - edge_layer);
      reach.high[a] = axis.position(range.end + 0.5 + edge_layer);
    };
    Range range = cells[a];
    std::optional<Range> wrapped;
    if (!axis.periodic()) {
      range = {axis.region.clamp(range.begin), axis.region.clamp(range.end - 1) + 1};
    } else if (range.size() + 2 >= axis.cells) {
      range = axis.region;
    } else {
      range = range.moved(-round_down(range.begin, axis.cells));
      if (range.begin == 0) wrapped = {axis.cells, axis.cells};
      if (range.end >= axis.cells) wrapped = {0, range.end - axis.cells};
      range = range & axis.region;
    }
    for (std::size_t i = 0, count = reaches.size(); i < count; ++i) {
      set(reaches[i], range);
      if (!wrapped) continue;
      const Bounds copy = reaches[i];
      set(reaches.emplace_back(copy), *wrapped);
    }
  }
  return reaches;
}

Overlap overlap_of(const Solid& solid, const Reaches& reaches) {
  const Overlap first = solid.overlap(reaches[0]);
  const auto agrees = [&](const Bounds& reach) { return solid.overlap(reach) == first; };
  return std::all_of(reaches.begin() + 1, reaches.end(), agrees) ? first : Overlap::partial;
}

}  // namespace

Geometry::Geometry(const Scene& scene, const Grid& grid)
    : grid_(grid),
      core_(region_of(grid, -kEdgeLayer)),
      pieces_(place_objects(scene, grid)),
      tree_(tree_of(pieces_, grid)),
      takes_estimates_(takes_estimates(scene)) {
  std::unordered_map<std::string, std::vector<int>> by_name;
  const auto number = [&](const Material& material) {
    std::vector<int>& namesakes = by_name[material.name];
    for (const int known : namesakes) {
      if (materials_[known] == material) return known;
    }
    materials_.push_back(material);
    return namesakes.emplace_back(materials_.size() - 1);
  };
  number(scene.background);
  for (const Object& object : scene.objects) medium_of_object_.push_back(number(object.material));
  conductor_ = static_cast<int>(std::ranges::find_if(materials_, &Material::is_perfect_conductor) -
                                materials_.begin());

  seal_shells();
  for (const Piece& piece : pieces_) everything_.pieces.push_back(&piece);
  std::ranges::reverse(everything_.pieces);
  everything_.floor_is_opaque =
      is_opaque(scene.background, HUGE_VAL, grid.coarsest_spacing(), scene.band);
  everything_.floor_is_conformal = is_conformal(scene.background, scene);
}

std::vector<const Piece*> Geometry::pieces_near(std::span<const Bounds> boxes) const {
  std::vector<const Piece*> near;
  for (const Bounds& box : boxes) {
    tree_.visit(box, [&](int index) {
      near.push_back(&pieces_[index]);
      return true;
    });
  }
  std::ranges::sort(near, std::greater{});
  near.erase(std::unique(near.begin(), near.end()), near.end());
  return near;
}

Geometry::Stack Geometry::narrowed(const Stack& stack, const IndexBox& cells) const {
  Stack kept{{}, stack.floor, stack.floor_is_opaque, stack.floor_is_conformal};
  if (stack.pieces.empty()) return kept;
  const Reaches reaches = reaches_of(grid_, cells, kEdgeLayer);
  constexpr std::size_t kWorthTheIndex = 8;
  const bool indexed = stack.pieces.size() == pieces_.size() && pieces_.size() > kWorthTheIndex;
  std::vector<const Piece*> near;
  if (indexed) near = pieces_near({reaches.data(), reaches.size()});
  for (const Piece* piece : indexed ? near : stack.pieces) {
    const Overlap overlap = overlap_of(piece->exact, reaches);
    if (overlap == Overlap::none) continue;
    // A floor would not know to seal the holes in it.
    if (overlap == Overlap::partial || (piece->sealed && !kept.pieces.empty())) {
      kept.pieces.push_back(piece);
      continue;
    }
    kept.floor = medium_of_object_[piece->object];
    kept.floor_is_opaque = piece->opaque;
    kept.floor_is_conformal = piece->conformal;
    break;
  }
  return kept;
}

double Geometry::clamped(int axis, double position) const {
  const Axis& along = grid_.axes[axis];
  if (along.periodic() || along.holds(position)) return position;
  return std::clamp(position, core_.low[axis], core_.high[axis]);
}

Bounds Geometry::box_between(const Vec3& from, const Vec3& to) const {
  Bounds box;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid_.axes[a];
    if (axis.periodic()) {
      const double shift = std::floor((from[a] + to[a]) / 2 / axis.cells) * axis.cells;
      box.low[a] = axis.position(from[a] - shift);
      box.high[a] = axis.position(to[a] - shift);
    } else {
      const auto [begin, end] = axis.region;
      box.low[a] = axis.position(std::clamp<double>(from[a], begin, end - kEdgeLayer));
      box.high[a] = axis.position(std::clamp<double>(to[a], begin + kEdgeLayer, end));
    }
  }
  return box;
}

std::optional<int> Geometry::object_at(const Vec3& point) const {
  const Vec3 inside = {clamped(0, point[0]), clamped(1, point[1]), clamped(2, point[2])};
  for (const Piece* piece : pieces_near(std::array{Bounds{inside, inside}})) {
    if (piece->exact.contains(inside)) return piece->object;
  }
  return std::nullopt;
}

Blend Geometry::blend(const Stack& stack, const Vec3& from, const Vec3& to) const {
  const Bounds box = box_between(from, to);
  Fills layers;
  for (const Piece* piece : stack.pieces) {
    if (!piece->exact.bounds().meets(box)) continue;
    layers.push_back({&piece->exact, piece->opaque ? kMetal : medium_of_object_[piece->object]});
  }
  const int floor = stack.floor_is_opaque ? kMetal : stack.floor;
  Blend blend = takes_estimates_ ? estimate(layers, floor, box) : dissect(layers, floor, box);
  if (blend.shares[0].material == kMetal) blend.shares.erase(blend.shares.begin());
  double volume = 0;
  for (const Share& share : blend.shares) volume += share.fraction;
  for (Share& share : blend.shares) share.fraction /= volume;
  if (blend.shares.size() < 2) return blend;

  auto& normal = blend.normal;
  for (int a = 0; a < 3; ++a) {
    const auto [begin, end] = grid_.axes[a].region;
    if (grid_.axes[a].periodic() || (from[a] >= begin && to[a] <= end)) continue;
    // Past the region's edge a surface runs straight on, or meets its mirror image.
    const bool straddles = to[a] > begin && from[a] < end;
    for (int other = 0; other < 3; ++other) {
      if (other != a || !straddles) normal[a][other] = normal[other][a] = 0;
    }
  }
  const double trace = normal[0][0] + normal[1][1] + normal[2][2];
  for (int a = 0; a < 3; ++a) {
    for (double& entry : normal[a]) entry = trace > 0 ? entry / trace : 0;
    if (trace == 0) normal[a][a] = 1.0 / 3;
  }
  return blend;
}

}  // namespace maxton::fdtd
