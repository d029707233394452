#pragma once

#include "solver/fdtd/sources/axis_wave.hpp"
#include "solver/fdtd/sources/column.hpp"
#include "solver/fdtd/sources/cutoff.hpp"
#include "solver/fdtd/sources/excitation.hpp"
#include "solver/fdtd/sources/incident_wave.hpp"

namespace maxton::fdtd {

/// A plane wave on the grid: the layers' solution along their normal, times a wave along each of
/// the other two axes. Pairs are as in LayerColumn.
struct IncidentWave::Model {
  /// Keeps a reference to the media. Throws SceneError, naming a key under `key`.
  Model(const Scene& scene, const Grid& its_grid, const Media& media, const PlaneWave& wave,
        const std::string& key);

  [[nodiscard]] int axis_of(int pair) const { return (layers.normal + 1 + pair) % 3; }
  [[nodiscard]] double index(double frequency) const;
  /// Whether the wave along one of the pair changes with frequency.
  [[nodiscard]] bool is_tilted_freely(int pair) const;
  /// The difference wavenumbers along the layers.
  [[nodiscard]] std::array<double, 2> across(double frequency) const;
  /// Over `cells`.
  [[nodiscard]] AxisWave wave_across(int pair, double frequency) const;
  /// The incoming E along the layers, for 1 V/m and no phase.
  [[nodiscard]] LayerColumn::Pair incoming(double frequency) const;
  /// With the stated phase, for 1 V/m.
  [[nodiscard]] LayerColumn::Fields along_normal(double frequency) const;
  /// The share of the incoming power that a lossy medium lets through from a position along the
  /// normal to `arrival`.
  [[nodiscard]] double share_left(double frequency, double from) const;
  /// In a periodic cell: the same wave, with all that the layers do to it.
  [[nodiscard]] Model through_layers(const Media& media) const;

  PlaneWave stated;
  Grid grid;
  Band band;
  Vec3 center;
  Layers layers;
  Incidence incidence;
  TotalField total;
  LayerColumn column;
  /// What IncidentWave::at covers.
  IndexBox cells{};
  /// From the column's entry: to the region's centre, and to where the total field starts.
  Path to_center;
  Path to_face;
  /// Where along the normal it meets the first interface, or the middle of its box if that comes
  /// sooner.
  double arrival = 0;
  /// The difference wavenumbers that periodic sides fix.
  std::array<double, 2> bloch{};
};

/// The terms on the total field's faces.
Emission emit(const IncidentWave::Model& wave, const Excitation& excitation,
              const std::string& key);

}  // namespace maxton::fdtd
