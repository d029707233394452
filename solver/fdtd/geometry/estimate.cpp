#include "solver/fdtd/geometry/estimate.hpp"

#include <map>
#include <numbers>
#include <span>

#include "solver/fdtd/geometry/vectors.hpp"

namespace maxton::fdtd {
namespace {

/// How often a box is cut in eight before a round surface in it counts as flat.
constexpr int kLoneSurfaceDepth = 1;
constexpr int kSharedSurfaceDepth = 2;

using Layers = std::span<const Fill>;

Layers topmost_in(Layers layers, const Bounds& box) {
  const auto meets = [&](const Fill& fill) { return fill.solid->overlap(box) != Overlap::none; };
  return {std::ranges::find_if(layers, meets), layers.end()};
}

std::optional<double> face_through(const Solid& solid, const Bounds& box, int axis) {
  for (const double face : {solid.faces().low[axis], solid.faces().high[axis]}) {
    if (face > box.low[axis] + solid.slack() && face < box.high[axis] - solid.slack()) return face;
  }
  return std::nullopt;
}

/// From a sphere's centre, or a cylinder's axis, to the middle of a box.
Vec3 radial(const Solid& solid, const Bounds& box) {
  Vec3 offset = vec::difference(box.center(), solid.center());
  for (int a = 0; a < 3; ++a) offset[a] *= solid.body().varies[a] ? 1 : 0;
  return offset;
}

double speck_share(const Solid& solid, const Bounds& box) {
  const auto& round = solid.body().varies;
  const Bounds common = solid.bounds().clamped_to(box);
  double share = std::numbers::pi / (std::ranges::count(round, true) == 3 ? 6 : 4);
  for (int a = 0; a < 3; ++a) share *= round[a] ? common.size(a) / box.size(a) : 1;
  return share;
}

/// The share rises evenly over the box's width along the normal, and the sag of the surface across
/// the box moves it inwards.
double round_share(const Solid& solid, const Bounds& box) {
  const Vec3 offset = radial(solid, box);
  const double distance = std::sqrt(vec::dot(offset, offset));
  double radius = 0;
  double squared_width = 0;
  double squared_size = 0;
  for (int a = 0; a < 3; ++a) {
    if (!solid.body().varies[a]) continue;
    radius = solid.bounds().size(a) / 2;
    if (radius < box.size(a) / 2) return speck_share(solid, box);
    squared_width += distance > 0 ? std::pow(box.size(a) * offset[a] / distance, 2) : 0;
    squared_size += box.size(a) * box.size(a);
  }
  if (distance == 0) return 1;
  const double sag = (squared_size - squared_width) / (24 * radius);
  return std::clamp(0.5 + (radius - sag - distance) / std::sqrt(squared_width), 0.0, 1.0);
}

struct Volumes {
  int floor = 0;
  std::map<int, double> of_material{};

  void add(Layers layers, const Bounds& box, double weight, int depth) {
    layers = topmost_in(layers, box);
    if (layers.empty() || layers[0].solid->overlap(box) == Overlap::full) {
      of_material[layers.empty() ? floor : layers[0].material] += weight * box.volume();
      return;
    }
    const Solid& solid = *layers[0].solid;
    for (int a = 0; a < 3; ++a) {
      const std::optional<double> face = face_through(solid, box, a);
      if (!face) continue;
      std::array parts = {box, box};
      parts[0].high[a] = parts[1].low[a] = *face;
      for (const Bounds& part : parts) add(layers, part, weight, depth);
      return;
    }
    const Layers under = topmost_in(layers.subspan(1), box);
    const bool is_hard = solid.thickness() < 4 * box.size(0) ||
                         (!under.empty() && under[0].solid->overlap(box) == Overlap::partial);
    if (depth < (is_hard ? kSharedSurfaceDepth : kLoneSurfaceDepth)) {
      for (int octant = 0; octant < 8; ++octant) {
        Bounds part = box;
        for (int a = 0; a < 3; ++a)
          ((octant >> a & 1) != 0 ? part.low : part.high)[a] = box.center(a);
        add(layers, part, weight, depth + 1);
      }
      return;
    }
    const double share = round_share(solid, box);
    if (share > 0) of_material[layers[0].material] += weight * share * box.volume();
    if (share < 1) add(under, box, weight * (1 - share), depth);
  }
};

}  // namespace

bool takes_estimates(const Scene& scene) {
  return scene.averaging == Averaging::diagonal &&
         std::ranges::all_of(scene.objects, [](const Object& object) {
           return std::holds_alternative<Box>(object.shape) ||
                  std::holds_alternative<Sphere>(object.shape) ||
                  std::holds_alternative<Cylinder>(object.shape);
         });
}

Blend estimate(const Fills& layers, int floor, const Bounds& box) {
  Volumes volumes{floor};
  volumes.add({layers.data(), layers.size()}, box, 1 / box.volume(), 0);
  Blend blend;
  for (const auto& [material, share] : volumes.of_material)
    blend.shares.push_back({material, share});
  for (const auto& [solid, material] : layers) {
    const Overlap overlap = solid->overlap(box);
    if (overlap == Overlap::full) break;
    if (overlap == Overlap::none || material == kMetal) continue;
    const Vec3 offset = radial(*solid, box);
    const double square = vec::dot(offset, offset);
    const bool curved = square > 0 && std::get<1>(solid->curve_on(box).range()) > solid->slack();
    for (int a = 0; a < 3; ++a) {
      if (face_through(*solid, box, a)) blend.normal[a][a] += 1;
      if (curved) blend.normal[a][a] += offset[a] * offset[a] / square;
    }
  }
  return blend;
}

}  // namespace maxton::fdtd
