#include "solver/fdtd/grading/widths.hpp"

#include <algorithm>
#include <numbers>

namespace maxton::fdtd {
namespace {

/// How finely a kind of surface is resolved. Counts are shares of Resolution::detail.
struct Rule {
  double cells_a_radius;
  /// The cells at an edge would span the object in this many.
  double cells_an_edge;
  /// And a wavelength in this many.
  double edge_cells_a_wavelength;
  /// A thin object's cells would span its length in no more than this many.
  double most_cells_a_length;
};

constexpr Rule kDielectric{0.4, 0.5, 1.5, 6};
/// Metal that the field enters resonates at a frequency that its surface's shape decides.
constexpr Rule kPlasmonic{0.5, 1.5, 4, 16};
/// The field at a conductor's edge is singular, so the error there falls only as the cells do.
constexpr Rule kConductor{0.5, 1, 8, 16};

constexpr double kCellsAThickness = 0.25;
constexpr double kCellsAWall = 0.3;
/// A wall's cells fill the whole hole, so they are at least this share of what its radius asks for.
constexpr double kLeastWallShare = 0.25;
/// Skin cells are at least this share of the background's, or the time step would be ruined.
constexpr double kLeastSkinShare = 1.0 / 16;
/// A skin is left unresolved if |k| times such a cell is past this.
constexpr double kMostSkinPhase = 2;

double skin_width(const Optics& optics, const Yardstick& yardstick) {
  const double waves = yardstick.resolution.waves;
  const double least = kLeastSkinShare * std::min(yardstick.wavelength, yardstick.extent) / waves;
  if (2 * std::numbers::pi * least > kMostSkinPhase * optics.skin_wavelength) return Optics::kNone;
  return std::max(optics.skin_wavelength / waves, least);
}

/// An object's thicknesses along the axes, thinnest first.
Vec3 sorted_sizes(const Outline& outline) {
  Vec3 sizes;
  for (int a = 0; a < 3; ++a) {
    const Features& features = outline.features[a];
    sizes[a] = std::min(outline.bounds.size(a), features.smallest * (features.curved ? 2 : 1));
  }
  std::ranges::sort(sizes);
  return sizes;
}

double longest_size(const Outline& outline) {
  double longest = 0;
  for (int a = 0; a < 3; ++a) {
    if (outline.varies_along(a)) longest = std::max(longest, outline.bounds.size(a));
  }
  return longest;
}

}  // namespace

double Yardstick::least_width() const {
  constexpr double kLeastShare = 0.01;
  return kLeastShare * std::min(wavelength, extent) / resolution.detail;
}

Widths widths_for(const Outline& outline, const Yardstick& yardstick) {
  Widths widths{.within = outline.optics.wavelength / yardstick.resolution.waves,
                .skin = skin_width(outline.metal.value_or(outline.optics), yardstick)};
  if (outline.is_layer()) return widths;

  const bool conducts = outline.metal && std::isinf(widths.skin);
  const bool shuts_field_out = conducts && outline.optics.metallic;
  const Rule& rule = conducts ? kConductor : outline.metal ? kPlasmonic : kDielectric;
  const double detail = yardstick.resolution.detail;
  const double length = std::min({longest_size(outline), yardstick.wavelength, yardstick.extent});
  const double least =
      std::max(length / (rule.most_cells_a_length * detail), yardstick.least_width());

  // A plate's thickness matters only if the field is inside it, and the contrast great.
  const auto [thinnest, middle, thickest] = sorted_sizes(outline);
  const double size = &rule == &kPlasmonic && thinnest > 0 ? std::sqrt(thinnest * middle) : middle;
  widths.edge = std::max(least, std::min(size / rule.cells_an_edge,
                                         yardstick.wavelength / rule.edge_cells_a_wavelength) /
                                    detail);
  constexpr double kThickestSheet = 0.25;
  widths.shapes_sheet = conducts && outline.metal_thickness < kThickestSheet * widths.edge;
  bool has_faces = false;
  for (int a = 0; a < 3; ++a) {
    const Features& features = outline.features[a];
    has_faces = has_faces || !features.faces.empty();
    if (features.curved) {
      widths.curved = std::min(widths.curved,
                               std::max(features.smallest / (rule.cells_a_radius * detail), least));
    } else if (!shuts_field_out) {
      widths.across[a] = std::max(features.smallest / (kCellsAThickness * detail), widths.edge);
    }
  }
  if (!has_faces) widths.edge = Optics::kNone;
  if (&rule == &kPlasmonic && outline.is_curved()) {
    // A shell resonates at a frequency that its thickness decides.
    widths.curved = std::clamp(outline.wall / (kCellsAWall * detail),
                               kLeastWallShare * widths.curved, widths.curved);
  }
  // A curved skin takes its cells all over the object, so a large one cannot afford to resolve it.
  constexpr double kLeastCurvedSkinShare = 0.25;
  if (outline.is_curved()) {
    const double affordable = std::min(widths.curved, yardstick.wavelength / detail);
    widths.skin = std::max(widths.skin, kLeastCurvedSkinShare * affordable);
  }
  return widths;
}

}  // namespace maxton::fdtd
