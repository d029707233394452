#include "solver/fdtd/grading/gaps.hpp"

#include <algorithm>

namespace maxton::fdtd {
namespace {

/// As a share of Resolution::detail.
constexpr double kCellsAGap = 0.2;
/// A gap's cells are at least this share of those beside it, unless that would close it.
constexpr double kLeastShare = 0.25;
/// A gap under this share of a cell is taken for a slip in the user's numbers.
constexpr double kNarrowestGap = 1.0 / 32;
/// Keeps the search short among many objects.
constexpr int kMostNeighbours = 400;

struct Side {
  Bounds bounds;
  /// Of the cells at its surface.
  double width;
  bool curved;
};

/// By their low ends along the axis, with their images one period on.
std::vector<Side> metals_of(const Scene& scene, const std::vector<Outline>& outlines,
                            const Yardstick& yardstick, int axis) {
  std::vector<Side> metals;
  for (const Outline& outline : outlines) {
    if (!outline.optics.metallic || !outline.varies_along(axis)) continue;
    const double width = std::min(widths_for(outline, yardstick).at_surface(),
                                  yardstick.wavelength / yardstick.resolution.waves);
    metals.push_back({outline.bounds, width, outline.features[axis].curved.has_value()});
    if (!scene.is_periodic(axis)) continue;
    Side image = metals.back();
    image.bounds.low[axis] += scene.region.size[axis];
    image.bounds.high[axis] += scene.region.size[axis];
    metals.push_back(image);
  }
  std::ranges::sort(metals, {}, [&](const Side& side) { return side.bounds.low[axis]; });
  return metals;
}

/// A curved surface comes nearest about its middle.
bool face_each_other(const Side& first, const Side& second, int axis) {
  const auto front = [&](const Side& side) {
    Bounds bounds = side.bounds;
    for (int a = 0; a < 3; ++a) {
      const double margin = side.curved && std::isfinite(bounds.size(a)) ? bounds.size(a) / 4 : 0;
      bounds.low[a] += margin;
      bounds.high[a] -= margin;
    }
    bounds.low[axis] = bounds.high[axis] = 0;
    return bounds;
  };
  return front(first).meets(front(second));
}

void add_metal_gaps(const std::vector<Side>& metals, double cells, int axis,
                    std::vector<Span>& spans) {
  const double widest = std::ranges::max(metals, {}, &Side::width).width;
  for (const Side& first : metals) {
    const double from = first.bounds.high[axis];
    auto second = std::ranges::upper_bound(metals, from, {},
                                           [&](const Side& side) { return side.bounds.low[axis]; });
    for (int i = 0; i < kMostNeighbours && second != metals.end(); ++i, ++second) {
      const double gap = second->bounds.low[axis] - from;
      if (gap > cells * widest) break;
      const double beside = std::min(first.width, second->width);
      if (gap < kNarrowestGap * beside || !face_each_other(first, *second, axis)) continue;
      const double least = kLeastShare * beside;
      const bool curved = first.curved || second->curved;
      spans.push_back(
          {from, from + gap, std::max(gap / cells, curved ? least : std::min(least, gap))});
    }
  }
}

/// To the nearest bounds of a metal or an absorber, from outside them. The field enters it further
/// than `least_reach`, unless that is 0.
double distance_to_absorber(const Vec3& point, const std::vector<Outline>& outlines,
                            double least_reach) {
  double nearest = Optics::kNone;
  for (const Outline& outline : outlines) {
    if (!outline.optics.metallic && outline.optics.reach == 0) continue;
    if (outline.optics.reach < least_reach) continue;
    double square = 0;
    for (int a = 0; a < 3; ++a) {
      const double outside =
          std::max({outline.bounds.low[a] - point[a], point[a] - outline.bounds.high[a], 0.0});
      square += outside * outside;
    }
    if (square > 0) nearest = std::min(nearest, square);
  }
  return std::sqrt(nearest);
}

}  // namespace

std::vector<Span> gap_spans(const Scene& scene, const std::vector<Outline>& outlines,
                            const Yardstick& yardstick, int axis) {
  const double detail = yardstick.resolution.detail;
  std::vector<Span> spans;
  const std::vector<Side> metals = metals_of(scene, outlines, yardstick, axis);
  if (!metals.empty()) add_metal_gaps(metals, kCellsAGap * detail, axis, spans);
  for (const Source& source : scene.sources) {
    const auto* dipole = std::get_if<Dipole>(&source);
    if (dipole == nullptr) continue;
    const double least = yardstick.least_width();
    const auto add = [&](double least_reach, double cells) {
      const double distance = distance_to_absorber(dipole->position, outlines, least_reach);
      if (distance < least || std::isinf(distance)) return;
      spans.push_back({dipole->position[axis] - distance, dipole->position[axis] + distance,
                       std::max(distance / (cells * detail), least)});
    };
    add(0, kCellsAGap / 2);
    // The power that an absorber takes goes as the distance to the power -3, so it needs more
    // cells.
    add(least, 2 * kCellsAGap);
  }
  return spans;
}

}  // namespace maxton::fdtd
