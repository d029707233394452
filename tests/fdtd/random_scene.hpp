#pragma once

#include "solver/fdtd/scene.hpp"

namespace maxton::fdtd::test {

/// A valid scene of awkward sizes, up to `most_cells` along each axis, that mixes every kind of
/// side, shape, material and monitor. Its last monitor is a snapshot of the whole region.
Scene random_scene(unsigned seed, int most_cells);

}  // namespace maxton::fdtd::test
