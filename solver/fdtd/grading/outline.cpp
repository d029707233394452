#include "solver/fdtd/grading/outline.hpp"

#include <algorithm>

namespace maxton::fdtd {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();
/// Lengths within this share of the region's size are equal.
constexpr double kRounding = 1e-9;

/// Returns false if the object misses the region.
bool fit_to_region(Outline& outline, const Scene& scene, int axis) {
  const Bounds region = bounds_of_region(scene);
  const double slack = kRounding * region.size(axis);
  Features& features = outline.features[axis];
  double& low = outline.bounds.low[axis];
  double& high = outline.bounds.high[axis];
  if (scene.is_periodic(axis)) {
    const bool straight = !features.curved && features.faces.size() <= 2;
    if (straight && high - low >= region.size(axis) - slack) features.faces.clear();
  } else {
    if (high < region.low[axis] - slack || low > region.high[axis] + slack) return false;
    // A sheet on the edge is still there.
    std::erase_if(features.faces, [&](double face) {
      return high > low && (face < region.low[axis] + slack || face > region.high[axis] - slack);
    });
  }
  if (!outline.varies_along(axis)) {
    low = -kInfinity;
    high = features.smallest = kInfinity;
  }
  return true;
}

/// Whether `later` takes something out of `metal`, and does not merely rest on it.
bool cuts(const Bounds& later, const Bounds& metal, const Vec3& region_size) {
  for (int a = 0; a < 3; ++a) {
    const double slack = (later.size(a) == 0 ? -kRounding : kRounding) * region_size[a];
    if (later.low[a] > metal.high[a] - slack || later.high[a] < metal.low[a] + slack) return false;
  }
  return true;
}

double least_size(const Bounds& bounds) { return 2 * std::ranges::min(bounds.half_sizes()); }

double wall_round(const Outline& hole, const Bounds& metal, const Vec3& region_size) {
  double wall = kInfinity;
  for (int a = 0; a < 3; ++a) {
    if (!hole.features[a].curved) continue;
    for (const double gap :
         {hole.bounds.low[a] - metal.low[a], metal.high[a] - hole.bounds.high[a]}) {
      if (gap > kRounding * region_size[a]) wall = std::min(wall, gap);
    }
  }
  return wall;
}

struct Metal {
  Bounds bounds;
  Optics optics;
};

/// Past a few dozen, the last one grows to hold the rest.
void add_metal(std::vector<Metal>& metals, const Metal& metal) {
  constexpr std::size_t kMostKept = 64;
  if (metals.size() < kMostKept) metals.push_back(metal);
  Bounds& last = metals.back().bounds;
  for (int a = 0; a < 3; ++a) {
    last.low[a] = std::min(last.low[a], metal.bounds.low[a]);
    last.high[a] = std::max(last.high[a], metal.bounds.high[a]);
  }
}

}  // namespace

bool Outline::is_curved() const {
  return std::ranges::any_of(features,
                             [](const Features& each) { return each.curved.has_value(); });
}

bool Outline::is_layer() const {
  return std::ranges::count_if(std::array{0, 1, 2}, [&](int a) { return varies_along(a); }) < 2;
}

Bounds bounds_of_region(const Scene& scene) {
  Bounds region;
  for (int a = 0; a < 3; ++a) {
    region.low[a] = scene.region.center[a] - scene.region.size[a] / 2;
    region.high[a] = scene.region.center[a] + scene.region.size[a] / 2;
  }
  return region;
}

std::vector<Outline> outlines_of(const Scene& scene) {
  OpticsCache optics(scene.band);
  std::vector<Metal> metals;
  if (optics(scene.background).metallic) {
    metals.push_back({bounds_of_region(scene), optics(scene.background)});
  }
  std::vector<Outline> outlines;
  for (const Object& object : scene.objects) {
    Outline outline{bounds_of(object.shape), features_of(object.shape), optics(object.material)};
    const auto fits = [&](int axis) { return fit_to_region(outline, scene, axis); };
    if (!fits(0) || !fits(1) || !fits(2)) continue;
    if (outline.optics.metallic) add_metal(metals, {outline.bounds, outline.optics});
    const auto metal = std::find_if(metals.rbegin(), metals.rend(), [&](const Metal& each) {
      return cuts(outline.bounds, each.bounds, scene.region.size);
    });
    if (metal != metals.rend()) outline.metal = metal->optics;
    if (outline.optics.metallic) {
      outline.metal = outline.optics;
      outline.metal_thickness = least_size(outline.bounds);
    } else if (outline.metal) {
      outline.metal_thickness = least_size(metal->bounds);
      outline.wall = wall_round(outline, metal->bounds, scene.region.size);
    }
    outlines.push_back(std::move(outline));
  }
  return outlines;
}

}  // namespace maxton::fdtd
