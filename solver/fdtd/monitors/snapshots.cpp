#include "solver/fdtd/monitors/snapshots.hpp"

#include <fmt/core.h>

#include <cmath>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/checks.hpp"

namespace maxton::fdtd {
namespace {

/// The region's cells whose centres lie in an interval, or else the one that holds its middle.
Range cells_within(const Axis& axis, double center, double size) {
  const auto first_from = [&](double index) {
    return static_cast<int>(
        std::clamp<double>(std::ceil(index), axis.region.begin, axis.region.end));
  };
  const Range cells{first_from(axis.index_at(center - size / 2) - 0.5 - kSnapTolerance),
                    first_from(axis.index_at(center + size / 2) - 0.5 + kSnapTolerance)};
  if (size > 0 && !cells.empty()) return cells;
  const int middle = axis.region.clamp(first_from(axis.index_at(center) - 1 + kSnapTolerance));
  return {middle, middle + 1};
}

double steps_between_frames(const Interval& every, const Grid& grid) {
  if (const auto* steps = std::get_if<Steps>(&every)) return static_cast<double>(steps->count);
  return std::max(std::get<Seconds>(every).value / grid.time_step, 1.0);
}

/// The mean of a wave at a cell's two sides, over its value between them, where that is known.
double mean_over_centre(const Axis& axis, const std::string& key) {
  constexpr double kLeast = 0.01;
  const double ratio = axis.single() ? std::cos(axis.phase / 2) : 1;
  if (std::abs(ratio) >= kLeast) return ratio;
  throw SceneError(key,
                   fmt::format("the one cell along {} spans half a turn of the Bloch phase, "
                               "which hides the fields at its centre; refine grid.spacing there",
                               kAxisNames[axis.stated]));
}

}  // namespace

std::int64_t FrameSeries::next_after(std::int64_t step) const {
  // Frame k falls on the step nearest to k periods, so that the times do not drift.
  constexpr double kNever = 4e18;
  const double frame = std::floor((static_cast<double>(step) + 0.5) / period) + 1;
  return std::max(static_cast<std::int64_t>(std::min(std::ceil(frame * period - 0.5), kNever)),
                  step + 1);
}

std::vector<FrameSeries> plan_snapshots(const Scene& scene, const Grid& grid, const Grid& stepped,
                                        double field_unit) {
  std::vector<FrameSeries> all;
  for (const Monitor& monitor : scene.monitors) {
    const auto* snapshot = std::get_if<Snapshot>(&monitor);
    if (snapshot == nullptr) continue;
    const std::string key = fmt::format("monitors.{}", &monitor - scene.monitors.data());
    if (snapshot->center) require_in_region(grid, *snapshot->center, key + ".center");
    FrameLayout layout{.stride = snapshot->stride,
                       .electric_unit = snapshot->electric ? field_unit : 0,
                       .magnetic_unit = snapshot->magnetic ? field_unit / kVacuumImpedance : 0};
    for (int a = 0; a < 3; ++a) {
      const Range cells =
          snapshot->size
              ? cells_within(grid.axes[a], snapshot->center.value_or(scene.region.center)[a],
                             (*snapshot->size)[a])
              : grid.axes[a].region;
      layout.stated[a] = grid.axes[a].stated;
      layout.across[a] = grid.axes[a].flat() ? 0 : 1;
      layout.first[a] = cells.begin;
      layout.points[a] = {0, ceil_div(cells.size(), layout.stride[a])};
      if (stepped.axes[a].cells < grid.axes[a].cells) {
        layout.half[a] = stepped.axes[a].cells;
        layout.mirror[a] = stepped.axes[a].sides[1];
      }
      for (int c = 0; c < kComponents; ++c) {
        if (!is_staggered(c, a)) layout.gain[c] /= mean_over_centre(grid.axes[a], key);
      }
    }
    all.push_back({snapshot->name, steps_between_frames(snapshot->every, grid), layout});
  }
  return all;
}

template <class Real>
GridFrame make_frame(const FrameSeries& series, const Grid& grid, const IndexBox& owned,
                     std::int64_t step, Capture<Real> capture) {
  const FrameLayout layout = series.layout.within(owned);
  GridFrame frame;
  frame.monitor = series.name;
  frame.time = static_cast<double>(step) * grid.time_step;
  for (int a = 0; a < 3; ++a) {
    const int stated = layout.stated[a];
    frame.part[stated] = {layout.points[a].begin, layout.points[a].end + layout.gap[a].size()};
    frame.gap[stated] = layout.gap[a];
    frame.spacing[stated] = grid.axes[a].is_uniform() ? grid.axes[a].finest * layout.stride[a] : 0;
    for (int i = 0; i < series.layout.points[a].end; ++i) {
      frame.axes[stated].push_back(grid.axes[a].position(series.layout.cell_of(i, a) + 0.5));
    }
  }
  const std::span<const Real> values(capture.values.get(), layout.values());
  const auto per_field = static_cast<std::size_t>(layout.values_per_field());
  if (layout.electric_unit != 0) frame.fields.push_back({"E", "V/m", values.first(per_field)});
  if (layout.magnetic_unit != 0) frame.fields.push_back({"H", "A/m", values.last(per_field)});
  frame.wait = std::move(capture.wait);
  frame.storage = std::move(capture.values);
  return frame;
}

template GridFrame make_frame(const FrameSeries&, const Grid&, const IndexBox&, std::int64_t,
                              Capture<float>);
template GridFrame make_frame(const FrameSeries&, const Grid&, const IndexBox&, std::int64_t,
                              Capture<double>);

}  // namespace maxton::fdtd
