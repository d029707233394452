#pragma once

#include "solver/fdtd/geometry/body.hpp"

namespace maxton::fdtd {

/// The convex rooms into which some planes cut the cube from -1 to 1, and the walls between them.
struct Arrangement {
  struct Room {
    /// Bit i is set if it lies above plane i.
    unsigned sides = 0;
    /// Of the cube's volume.
    double share = 0;
    /// Well inside it.
    Vec3 point{};
  };
  struct Wall {
    /// Indices into `rooms`.
    std::array<int, 2> between{};
    /// Its normal times its area.
    Vec3 area{};
  };

  /// No two planes may coincide, and there are at most kMostPlanes.
  explicit Arrangement(const Cuts& planes);

  boost::container::small_vector<Room, 8> rooms;
  boost::container::small_vector<Wall, 12> walls;
};

}  // namespace maxton::fdtd
