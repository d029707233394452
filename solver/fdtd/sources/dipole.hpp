#pragma once

#include "solver/fdtd/sources/sources.hpp"

namespace maxton::fdtd {

/// A dipole's moments, and what drives its values.
struct DipoleDrive {
  PlacedDipole placed;
  /// For a signal of 1, in V/m. Their `signal` is still to be set.
  std::vector<DriveTerm> terms;
  /// The most that one of them changes its value by.
  double field = 0;
};

/// Throws SceneError, naming a key under `key`, for a dipole that cannot radiate.
DipoleDrive place_dipole(const Dipole& dipole, const Grid& grid, const Media& media,
                         const std::string& key);

}  // namespace maxton::fdtd
