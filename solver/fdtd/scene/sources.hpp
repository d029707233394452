#pragma once

#include <string>
#include <variant>

#include "solver/fdtd/scene/turn.hpp"

namespace maxton::fdtd {

/// An electric point dipole. Its current moment peaks near `amplitude` A·m.
struct Dipole {
  std::string name;
  Vec3 position{};
  int axis = 2;
  double amplitude = 1;
  double phase = 0;
};

using Source = std::variant<Dipole>;

void turn(Source& source, const Turn& by);

}  // namespace maxton::fdtd
