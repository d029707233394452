#include "solver/fdtd/grading/grading.hpp"

#include <algorithm>
#include <span>

#include "solver/core/constants.hpp"
#include "solver/fdtd/grading/demands.hpp"
#include "solver/fdtd/grading/gaps.hpp"
#include "solver/fdtd/grading/invariance.hpp"
#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kSlack = 0.2;
constexpr double kCellsAWaist = 4;

/// The growth falls as the resolution rises, so that the error stays of second order.
double growth_at(const Resolution& resolution) { return std::min(5 / resolution.detail, 0.3); }

/// Each run of a tilted wave sees one frequency, and all share a grid, so it takes a usual count.
double runs_of(const Scene& scene) {
  constexpr double kUsualRuns = 30;
  const auto repeats = [](const Source& source) {
    const auto* wave = std::get_if<PlaneWave>(&source);
    return wave != nullptr && wave->run_per_frequency;
  };
  return std::ranges::any_of(scene.sources, repeats) ? kUsualRuns : 1;
}

class Grader {
 public:
  explicit Grader(const Scene& scene) : scene_(scene), outlines_(outlines_of(scene)) {
    const Optics background = optics_of(scene.background, scene.band);
    const double plain =
        kLightSpeed / scene.band.high /
        (background.metallic ? 1 : std::max(scene.background.index(scene.band), 1.0));
    // A conductor that fills the region cannot have skin cells everywhere.
    constexpr double kLeastLossyShare = 0.25;
    wavelength_ = std::clamp(background.skin_wavelength, kLeastLossyShare * plain, plain);
    for (int a = 0; a < 3; ++a) {
      invariant_[a] = invariant_cells(scene, outlines_, a);
      if (!invariant_[a]) extent_ = std::max(extent_, scene.region.size[a]);
    }
  }

  [[nodiscard]] bool is_single(int axis) const { return invariant_[axis] == 1; }
  [[nodiscard]] int dimensions() const {
    return static_cast<int>(std::ranges::count(invariant_, std::optional<int>()));
  }

  [[nodiscard]] std::array<AxisDemands, 3> demands(const Resolution& resolution) const {
    const Yardstick yardstick{resolution, wavelength_, extent_};
    std::vector<Widths> widths;
    widths.reserve(outlines_.size());
    for (const Outline& outline : outlines_) widths.push_back(widths_for(outline, yardstick));
    return {along(0, yardstick, widths), along(1, yardstick, widths), along(2, yardstick, widths)};
  }

  /// Cells times steps, for each period of the highest frequency.
  [[nodiscard]] double work(const std::array<AxisDemands, 3>& demands) const {
    double cells = 1;
    double per_area = 0;
    for (int a = 0; a < 3; ++a) {
      if (is_single(a)) continue;
      const SizeField field = demands[a].size_field();
      const auto absorbers = std::ranges::count(scene_.boundary[a], Boundary::pml);
      cells *= field.cells() + static_cast<double>(absorbers * scene_.pml_cells);
      per_area += 1 / (field.finest() * field.finest());
    }
    return runs_of(scene_) * cells * kLightSpeed / scene_.band.high * std::sqrt(per_area);
  }

 private:
  [[nodiscard]] AxisDemands along(int axis, const Yardstick& yardstick,
                                  const std::vector<Widths>& widths) const {
    if (invariant_[axis]) {
      AxisDemands equal = bare_demands(scene_, axis, scene_.region.size[axis] / *invariant_[axis]);
      equal.mirrored = equal.mirrored && !is_single(axis);
      return equal;
    }
    const Resolution& resolution = yardstick.resolution;
    // A region that is smaller than a wavelength still needs cells to show its near fields.
    AxisDemands demands = bare_demands(
        scene_, axis, std::min(wavelength_ / resolution.waves, extent_ / resolution.detail));
    demands.growth = growth_at(resolution);
    demands.slack = kSlack;
    demands.spans = gap_spans(scene_, outlines_, yardstick, axis);
    for (std::size_t i = 0; i < outlines_.size(); ++i) {
      add_spans(outlines_[i], widths[i], axis, demands.spans);
      add_planes(outlines_[i], widths[i], axis, demands);
    }
    for (const Source& source : scene_.sources) {
      const auto* beam = std::get_if<GaussianBeam>(&source);
      if (beam == nullptr) continue;
      demands.whole.width =
          std::min(demands.whole.width, std::max(beam->waist, wavelength_ / 4) / kCellsAWaist);
    }
    add_margins(scene_, outlines_, axis, demands);
    return demands;
  }

  const Scene& scene_;
  std::vector<Outline> outlines_;
  std::array<std::optional<int>, 3> invariant_;
  double wavelength_ = 0;
  double extent_ = 0;
};

/// A default resolution, and the most work for which it is taken.
struct Rung {
  Resolution resolution;
  double most_work = 0;
};

constexpr double kAnyWork = std::numeric_limits<double>::infinity();
constexpr std::array<Rung, 6> kRungs1d = {{{{20, 20}, kAnyWork},
                                           {{40, 40}, 1e10},
                                           {{80, 80}, 2e8},
                                           {{120, 120}, 3e7},
                                           {{160, 160}, 1e7},
                                           {{200, 200}, 1e7}}};
constexpr std::array<Rung, 6> kRungs2d = {{{{20, 10}, kAnyWork},
                                           {{20, 20}, 1e11},
                                           {{32, 32}, 3e8},
                                           {{40, 40}, 5e7},
                                           {{50, 50}, 5e7},
                                           {{64, 64}, 5e7}}};
constexpr std::array<Rung, 6> kRungs3d = {{{{20, 10}, kAnyWork},
                                           {{20, 14}, 1e11},
                                           {{20, 20}, 1e10},
                                           {{24, 24}, 4e8},
                                           {{28, 28}, 3e8},
                                           {{32, 32}, 2e8}}};

/// The finest rung that is cheap enough.
std::array<AxisDemands, 3> by_default(const Grader& grader) {
  const int dimensions = grader.dimensions();
  const auto& rungs = dimensions <= 1 ? kRungs1d : dimensions == 2 ? kRungs2d : kRungs3d;
  std::array<AxisDemands, 3> chosen = grader.demands(rungs.front().resolution);
  for (const Rung& rung : std::span(rungs).subspan(1)) {
    std::array<AxisDemands, 3> finer = grader.demands(rung.resolution);
    if (!(grader.work(finer) <= rung.most_work)) break;
    chosen = std::move(finer);
  }
  return chosen;
}

}  // namespace

std::array<AxisDemands, 3> graded_demands(const Scene& scene) {
  const Grader grader(scene);
  std::array<AxisDemands, 3> demands = scene.resolution
                                           ? grader.demands({*scene.resolution, *scene.resolution})
                                           : by_default(grader);
  for (int a = 0; a < 3; ++a) {
    if (!grader.is_single(a)) add_refinements(scene, a, demands[a]);
  }
  return demands;
}

std::optional<AxisDemands> refined_demands(const Scene& scene, int axis, double spacing) {
  AxisDemands demands = bare_demands(scene, axis, spacing);
  // A scene in two dimensions stays so.
  if (demands.periodic && scene.region.size[axis] <= spacing * (1 + kSnapTolerance))
    return std::nullopt;
  add_refinements(scene, axis, demands);
  if (demands.spans.empty()) return std::nullopt;
  for (const Outline& outline : outlines_of(scene)) add_planes(outline, {}, axis, demands);
  return demands;
}

}  // namespace maxton::fdtd
