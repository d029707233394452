#include "solver/fdtd/grading/invariance.hpp"

#include <algorithm>

#include "solver/fdtd/grid.hpp"
#include "solver/fdtd/sources/cutoff.hpp"

namespace maxton::fdtd {
namespace {

/// Across one cell, in radians. Nearer to π, a snapshot cannot tell the value at its centre.
constexpr double kMostSinglePhase = 2;
/// Across each of several cells, where the derivative is then right to 0.04 %.
constexpr double kPhaseACell = 0.1;

}  // namespace

std::optional<int> invariant_cells(const Scene& scene, const std::vector<Outline>& outlines,
                                   int axis) {
  const auto varies = [&](const Outline& outline) { return outline.varies_along(axis); };
  if (!scene.is_periodic(axis) || std::ranges::any_of(outlines, varies)) {
    return std::nullopt;
  }
  const auto is_plane = [](const Source& each) { return std::holds_alternative<PlaneWave>(each); };
  // A period far under the wavelength is how a user asks for two dimensions, or one.
  const double period = scene.region.size[axis];
  const bool thin = period <= uniform_spacing(scene, std::nullopt) * (1 + kSnapTolerance);
  if (!thin && !std::ranges::all_of(scene.sources, is_plane)) return std::nullopt;

  const double phase = largest_bloch(scene, axis) * period;
  if (phase <= kMostSinglePhase) return 1;
  constexpr double kPastAnyLimit = 1e9;
  return static_cast<int>(std::min(std::ceil(phase / kPhaseACell), kPastAnyLimit));
}

}  // namespace maxton::fdtd
