#pragma once

// How a wave goes along one axis of the grid. Its "difference wavenumber" K is what the stepping's
// differences give in place of a derivative: K = (2/Δ) sin(kΔ/2). A wave keeps its K from cell to
// cell, whatever their widths.

#include <complex>

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// The difference wavenumber in vacuum: (2/cΔt) sin(ωΔt/2).
double vacuum_wavenumber(double frequency, double time_step);

/// The cells between two positions, as equal ones that turn a wave's phase as far.
struct Path {
  /// Negative if it leads down the axis.
  double length = 0;
  double width = 0;

  Path(const Axis& axis, double from, double to);
  /// Over a periodic axis' period.
  explicit Path(const Axis& axis);

  [[nodiscard]] double phase(double wavenumber) const;
  [[nodiscard]] double wavenumber(double phase) const;
};

/// The size of a wave in a cell, over that of one with the same power in very small cells.
double swell(double wavenumber, double width);

/// A wave on the nodes, and then on the cells, of some indices. It is 1 at the position `origin`.
using AxisWave = std::array<std::vector<std::complex<double>>, 2>;

AxisWave wave_along(const Axis& axis, const Range& indices, double wavenumber, double origin);

/// Adds the faint reflections from where cells change in width, which makes the wave exact.
void add_echoes(AxisWave& wave, const Axis& axis, const Range& indices, double wavenumber);

}  // namespace maxton::fdtd
