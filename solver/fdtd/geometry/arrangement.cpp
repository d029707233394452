#include "solver/fdtd/geometry/arrangement.hpp"

namespace maxton::fdtd {
namespace {

/// Visits the parts into which the planes from `next` on, but for `own`, cut a facet.
template <class Visit>
void split(const Facet& facet, const Cuts& planes, int own, int next, unsigned sides,
           const Visit& visit) {
  if (facet.empty()) return;
  if (next == own) ++next;
  if (next == std::ssize(planes)) {
    visit(facet, sides);
    return;
  }
  split(facet.part(planes[next], -1), planes, own, next + 1, sides, visit);
  split(facet.part(planes[next], 1), planes, own, next + 1, sides | 1U << next, visit);
}

/// From a point on one plane along an axis, half way to the next plane or the cube's side.
Vec3 step_off(Vec3 point, const Cuts& planes, int own, int axis, int way) {
  double room = 1 - way * point[axis];
  for (int i = 0; i < std::ssize(planes); ++i) {
    if (i == own) continue;
    const double distance = -way * planes[i].height_of(point) / planes[i].normal[axis];
    if (distance > 0) room = std::min(room, distance);
  }
  point[axis] += way * room / 2;
  return point;
}

}  // namespace

Arrangement::Arrangement(const Cuts& planes) {
  if (planes.empty()) {
    rooms.push_back({.share = 1});
    return;
  }
  boost::container::small_vector<double, 8> largest_wall;
  const auto room_on = [&](unsigned sides) {
    const auto index = std::ranges::find(rooms, sides, &Room::sides) - rooms.begin();
    if (index == std::ssize(rooms)) {
      rooms.push_back({.sides = sides});
      largest_wall.push_back(0);
    }
    return static_cast<int>(index);
  };
  // A room's volume is the flux out of it of a field along `up` that is the height over the floor.
  const int up = planes[0].main_axis();
  constexpr double kCubeVolume = 8;
  for (int own = 0; own < std::ssize(planes); ++own) {
    const Vec3& normal = planes[own].normal;
    const int axis = planes[own].main_axis();
    split(Facet::section(planes[own]), planes, own, 0, 0, [&](const Facet& facet, unsigned sides) {
      const auto [shadow, centroid] = facet.measure(axis);
      if (shadow == 0) return;
      const Wall wall{{room_on(sides), room_on(sides | 1U << own)},
                      vec::scaled(normal, shadow / std::abs(normal[axis]))};
      walls.push_back(wall);
      for (const int side : {-1, 1}) {
        const int index = wall.between[side > 0 ? 1 : 0];
        rooms[index].share -= side * wall.area[up] * (centroid[up] + 1) / kCubeVolume;
        if (shadow <= largest_wall[index]) continue;
        largest_wall[index] = shadow;
        rooms[index].point = step_off(centroid, planes, own, axis, normal[axis] > 0 ? side : -side);
      }
    });
  }
  split(Facet::top(up), planes, -1, 0, 0, [&](const Facet& facet, unsigned sides) {
    const int index = room_on(sides);
    rooms[index].share += facet.measure(up).shadow * 2 / kCubeVolume;
  });
}

}  // namespace maxton::fdtd
