#include "solver/fdtd/scene/monitors.hpp"

namespace maxton::fdtd {

void turn(Monitor& monitor, const Turn& by) {
  if (auto* probe = std::get_if<Probe>(&monitor)) by.cycle(probe->position);
  if (auto* snapshot = std::get_if<Snapshot>(&monitor)) {
    if (snapshot->center) by.cycle(*snapshot->center);
    if (snapshot->size) by.cycle(*snapshot->size);
    by.cycle(snapshot->stride);
  }
}

}  // namespace maxton::fdtd
