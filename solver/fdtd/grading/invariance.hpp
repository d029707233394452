#pragma once

#include "solver/fdtd/grading/outline.hpp"

namespace maxton::fdtd {

/// The few equal cells that a periodic axis needs if nothing but a Bloch phase changes along it.
std::optional<int> invariant_cells(const Scene& scene, const std::vector<Outline>& outlines,
                                   int axis);

}  // namespace maxton::fdtd
