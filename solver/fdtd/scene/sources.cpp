#include "solver/fdtd/scene/sources.hpp"

namespace maxton::fdtd {

void turn(Source& source, const Turn& by) {
  auto& dipole = std::get<Dipole>(source);
  by.cycle(dipole.position);
  by.rename(dipole.axis);
}

}  // namespace maxton::fdtd
