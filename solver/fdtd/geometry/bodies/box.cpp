#include "solver/fdtd/geometry/body.hpp"
#include "solver/fdtd/geometry/vectors.hpp"

namespace maxton::fdtd {

Body body_of(const Box& box, const Basis& basis) {
  Body body;
  Vec3 reach{};
  for (int own = 0; own < 3; ++own) {
    body.add_ends(basis[own], box.size[own]);
    reach = vec::sum(reach, vec::reach(basis[own], box.size[own] / 2));
  }
  body.bounds = bounds_around({}, reach);
  return body;
}

}  // namespace maxton::fdtd
