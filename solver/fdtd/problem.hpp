#pragma once

#include "solver/fdtd/monitors/probes.hpp"
#include "solver/fdtd/monitors/resonances.hpp"
#include "solver/fdtd/monitors/snapshots.hpp"
#include "solver/fdtd/monitors/spectral_plan.hpp"
#include "solver/fdtd/sources/sources.hpp"
#include "solver/fdtd/stop_rule.hpp"
#include "solver/fdtd/symmetry.hpp"

namespace maxton::fdtd {

/// A scene on its grid, for any device and precision. Nothing in it is as large as the grid.
struct Problem {
  Problem(Scene checked_scene, const Grid& its_grid)
      : scene(std::move(checked_scene)),
        grid(its_grid),
        geometry(scene, grid),
        media(scene, grid, geometry),
        sources(scene, grid, media),
        stepped(stepped_part(scene, grid, media, sources)),
        probes(scene, grid, stepped, geometry, sources.field_unit()),
        resonances(ResonanceFinder::plan(scene, grid, stepped, geometry, sources, probes)),
        snapshots(plan_snapshots(scene, grid, stepped, sources.field_unit())),
        spectra(scene, grid, stepped, media, sources),
        stop_rule(scene, grid, geometry, sources) {}
  // Its parts refer to each other.
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;

  /// The size of the tables, over the steps expected.
  [[nodiscard]] double table_bytes() const {
    const auto steps = static_cast<double>(stop_rule.expected_steps());
    const double driven_steps = std::min(steps, static_cast<double>(sources.steps()));
    return sizeof(double) * (steps * (1 + kComponents) * static_cast<double>(probes.size()) +
                             driven_steps * 2 * static_cast<double>(scene.sources.size())) +
           spectra.result_bytes();
  }
  /// What the Fourier sums take on the device of a rank that owns some cells, on its host while
  /// they are reported, and in a checkpoint.
  [[nodiscard]] double sums_device_bytes(const IndexBox& owned) const {
    return spectra.layout().device_bytes(owned);
  }
  [[nodiscard]] double sums_host_bytes() const { return spectra.report_bytes(); }
  [[nodiscard]] double sums_state_bytes() const {
    return spectra.layout().sum_bytes(stepped.live());
  }

  Scene scene;
  Grid grid;
  Geometry geometry;
  Media media;
  Sources sources;
  /// The part of the grid that mirror planes leave to be stepped.
  Grid stepped;
  Probes probes;
  std::vector<ResonanceFinder> resonances;
  std::vector<FrameSeries> snapshots;
  SpectralPlan spectra;
  StopRule stop_rule;
};

}  // namespace maxton::fdtd
