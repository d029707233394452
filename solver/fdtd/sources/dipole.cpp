#include "solver/fdtd/sources/dipole.hpp"

#include <algorithm>
#include <cmath>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/checks.hpp"
#include "solver/fdtd/interpolation.hpp"

namespace maxton::fdtd {
namespace {

/// The drive, in V/m, that a current moment of 1 A·m on an edge makes, or one of 1 V·m on a face.
double drive_of_moment(const Grid& grid, const YeeValue& value) {
  double volume = 1;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    volume *= is_staggered(value.component, a) ? axis.width(value.cell[a])
                                               : axis.node_width(value.cell[a]);
  }
  if (value.component >= kMagnetic) return -grid.time_step * kLightSpeed / volume;
  return -grid.time_step / (kVacuumPermittivity * volume);
}

/// Whether a face has metal all round, so that its H drives nothing.
bool is_walled_in(const Grid& grid, const Media& media, const YeeValue& face) {
  for (const int turn : {1, 2}) {
    YeeValue edge{face.cell, (face.component + turn) % 3};
    for (int side = 0; side < 2; ++side) {
      const auto [stored, factor] = fold(grid, edge);
      if (factor != 0.0 && media.gain(stored) != 0) return false;
      ++edge.cell[(face.component + 3 - turn) % 3];
    }
  }
  return true;
}

std::map<YeeValue, std::complex<double>> weights_of(const Dipole& dipole, const Grid& grid,
                                                    const Media& media) {
  const int component = (dipole.magnetic ? kMagnetic : kElectric) + dipole.axis;
  std::map<YeeValue, std::complex<double>> weights;
  for (const auto& [value, weight] :
       weights_at(grid, media.geometry(), dipole.position, component)) {
    const auto [stored, factor] = fold(grid, value);
    weights[stored] += std::conj(weight * factor) * drive_of_moment(grid, stored);
  }
  return weights;
}

}  // namespace

DipoleDrive place_dipole(const Dipole& dipole, const Grid& grid, const Media& media,
                         const std::string& key) {
  require_in_region(grid, dipole.position, key + ".position");
  DipoleDrive drive{{dipole, {}}, {}};
  for (const auto& [value, weight] : weights_of(dipole, grid, media)) {
    const double change = std::abs(weight) * media.gain(value);
    if (change == 0 || (dipole.magnetic && is_walled_in(grid, media, value))) continue;
    const std::complex term = weight * dipole.amplitude;
    drive.terms.push_back({value, 0, 0, term});
    drive.placed.moments.emplace_back(
        value, term * std::polar(1.0, dipole.phase) / drive_of_moment(grid, value));
    drive.field = std::max(drive.field, change * std::abs(dipole.amplitude));
  }
  if (drive.terms.empty()) {
    throw SceneError(key + ".position",
                     dipole.magnetic
                         ? "the dipole cannot radiate: it lies in a perfect conductor, across the "
                           "surface of one, or along a PMC wall; move it by a cell or turn it"
                         : "the dipole cannot radiate: it lies in a perfect conductor, along the "
                           "surface of one, or across a PMC wall; move it by a cell or turn it");
  }
  return drive;
}

}  // namespace maxton::fdtd
