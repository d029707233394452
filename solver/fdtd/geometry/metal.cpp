// Geometry's answers on where metal lies.

#include <algorithm>

#include "solver/fdtd/geometry/geometry.hpp"

namespace maxton::fdtd {

bool Geometry::is_closed(const Stack& stack, const Vec3& point) const {
  for (const Piece* piece : stack.pieces) {
    if ((piece->conformal || !piece->opaque) && piece->exact.contains(point)) {
      return piece->conformal;
    }
  }
  return has_conformal_floor(stack);
}

bool Geometry::has_conformal_floor(const Stack& stack) const {
  return conformal_ && materials_[stack.floor].is_perfect_conductor();
}

double Geometry::conformal_share(const Stack& stack, const Vec3& from, const Vec3& to) const {
  if (!has_conformal_floor(stack) && std::ranges::none_of(stack.pieces, &Piece::conformal))
    return 1;
  Bounds box = box_between(from, to);
  const int along = from[0] != to[0] ? 0 : from[1] != to[1] ? 1 : 2;
  const int across = from[2] != to[2] ? 2 : from[1] != to[1] ? 1 : 0;
  const auto is_open = [&](double s, double t) {
    for (int corner = 0; corner < 4; ++corner) {
      Vec3 point = box.center();
      point[across] = std::lerp(box.low[across], box.high[across], t);
      point[along] = std::lerp(box.low[along], box.high[along], s);
      for (int side = 0; side < 2; ++side) {
        const int a = (along + 1 + side) % 3;
        point[a] += ((corner >> side & 1) != 0 ? 1 : -1) * kSnapTolerance * grid_.axes[a].finest;
      }
      if (is_closed(stack, point)) return false;
    }
    return true;
  };
  const auto line = [&](double t) {
    double low = 1e-5;
    double high = 1 - low;
    const bool first = is_open(low, t);
    if (first == is_open(high, t)) return first ? 1.0 : 0.0;
    for (int i = 0; i < 14; ++i)
      (is_open((low + high) / 2, t) == first ? low : high) = (low + high) / 2;
    return first ? (low + high) / 2 : 1 - (low + high) / 2;
  };
  if (along == across) return line(0);
  double sum = 0;
  for (int i = 0; i < 32; ++i) sum += line((i + 0.5) / 32);
  return sum / 32;
}

double Geometry::open_share(const Stack& stack, const Vec3& from, const Vec3& to) const {
  int axis = 0;
  int extents = 0;
  Index3 cell;
  for (int a = 0; a < 3; ++a) {
    cell[a] = static_cast<int>(std::floor(from[a]));
    if (from[a] == to[a]) continue;
    axis = a;
    ++extents;
  }
  if (extents == 1) {
    const auto metal = snapped_metal_on_edge(stack, cell, axis);
    if (metal && materials_[*metal].is_perfect_conductor()) return 0;
  }
  return conformal_share(stack, from, to);
}

std::optional<int> Geometry::metal_on_edge(const Stack& stack, const Index3& cell, int axis) const {
  if (const auto metal = snapped_metal_on_edge(stack, cell, axis)) return metal;
  const Vec3 from = {1.0 * cell[0], 1.0 * cell[1], 1.0 * cell[2]};
  Vec3 to = from;
  ++to[axis];
  if (conformal_share(stack, from, to) > 0) return std::nullopt;
  return std::ranges::find_if(materials_, &Material::is_perfect_conductor) - materials_.begin();
}

}  // namespace maxton::fdtd
