#include "solver/fdtd/scene/sources.hpp"

namespace maxton::fdtd {
namespace {

void turn_one(Heading& heading, const Turn& by) {
  by.rename(heading.axis);
  by.cycle(heading.travel);
  by.cycle(heading.polarization);
}

void turn_one(Dipole& dipole, const Turn& by) {
  by.cycle(dipole.position);
  by.rename(dipole.axis);
}

void turn_one(PlaneWave& wave, const Turn& by) {
  turn_one(wave.heading, by);
  if (wave.box_center) by.cycle(*wave.box_center);
  if (wave.box_size) by.cycle(*wave.box_size);
}

void turn_one(GaussianBeam& beam, const Turn& by) {
  turn_one(beam.heading, by);
  by.cycle(beam.focus);
}

}  // namespace

void turn(Source& source, const Turn& by) {
  std::visit([&](auto& each) { turn_one(each, by); }, source);
}

}  // namespace maxton::fdtd
