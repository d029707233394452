#include "solver/fdtd/doubts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/fdtd/grading/outline.hpp"
#include "solver/fdtd/sources/cutoff.hpp"
#include "solver/fdtd/sources/demands.hpp"

namespace maxton::fdtd {
namespace {

/// In decay lengths: the cells that are advised, and the widest that pass without a word.
constexpr double kGoodSkinCell = 0.25;
constexpr double kWidestSkinCell = 0.4;

/// The absorber's cells times an order's steepness. With 10 cells, this is 5 % from a cut-off.
constexpr double kLeastSteepCells = 3.2;

double widest_curved_cell(const Outline& outline, const Grid& grid) {
  double widest = 0;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    const auto& curved = outline.features[a].curved;
    if (!curved || axis.single()) continue;
    const double from = std::max(curved->front(), axis.low);
    const double to = std::min(curved->back(), axis.high());
    if (from < to) widest = std::max(widest, axis.widest_within(from, to));
  }
  return widest;
}

}  // namespace

std::vector<std::string> coarse_metal_warnings(const Scene& scene, const Grid& grid,
                                               const std::vector<Material>& materials) {
  std::vector<std::string> warnings;
  std::vector<Outline> outlines;
  for (const Material& material : materials) {
    if (material.poles.empty()) continue;
    const Optics optics = optics_of(material, scene.band);
    if (!optics.metallic) continue;
    if (outlines.empty()) outlines = outlines_of(scene);
    double widest = 0;
    for (const Outline& outline : outlines) {
      if (!outline.metal || outline.metal->skin_wavelength != optics.skin_wavelength) continue;
      widest = std::max(widest, widest_curved_cell(outline, grid));
    }
    const double decay_length = optics.skin_wavelength / (2 * std::numbers::pi);
    if (widest <= kWidestSkinCell * decay_length) continue;
    warnings.push_back(fmt::format(
        "\"{}\" has a curved or slanted surface in cells of {:.2g} m, and fields decay within "
        "{:.2g} m in it, so its absorption may be far too high; use cells of {:.2g} m or less "
        "there, or pec if its loss does not matter",
        material.name, widest, decay_length, kGoodSkinCell * decay_length));
  }
  return warnings;
}

std::vector<double> points_near_anomalies(const Scene& scene) {
  const auto reports_orders = [](const Monitor& each) {
    return std::holds_alternative<ReflectionTransmission>(each);
  };
  if (std::ranges::none_of(scene.monitors, reports_orders) || scene.sources.empty()) return {};
  const auto* wave = std::get_if<PlaneWave>(&scene.sources.front());
  if (wave == nullptr) return {};
  const Incidence incidence(scene, *wave, layers_of(scene, *wave, key_of_source(0)));
  std::vector<double> near;
  std::ranges::copy_if(scene.band.points, std::back_inserter(near), [&](double frequency) {
    return incidence.reaches(frequency) &&
           scene.pml_cells * incidence.least_order_steepness(frequency) < kLeastSteepCells;
  });
  return near;
}

std::vector<std::string> anomaly_warnings(std::span<const double> frequencies) {
  constexpr std::size_t kMostListed = 6;
  if (frequencies.empty()) return {};
  std::string list;
  for (const double frequency : frequencies.first(std::min(frequencies.size(), kMostListed))) {
    list += fmt::format("{}{:.4g}", list.empty() ? "" : ", ", kLightSpeed / frequency);
  }
  list += " m";
  if (frequencies.size() > kMostListed) {
    list += fmt::format(" and {} more wavelengths, the last {:.4g} m",
                        frequencies.size() - kMostListed, kLightSpeed / frequencies.back());
  }
  return {fmt::format(
      "a diffraction order is near its cut-off (a Rayleigh anomaly) at {}, where reflectance and "
      "transmittance may be off by 0.01 or more; more boundary.pml_cells lessen that",
      list)};
}

}  // namespace maxton::fdtd
