#pragma once

#include "solver/fdtd/grading/nodes.hpp"
#include "solver/fdtd/scene.hpp"

namespace maxton::fdtd {

/// For a scene with no spacing: from its band, materials, objects, sources and refinement boxes.
std::array<AxisDemands, 3> graded_demands(const Scene& scene);

/// For refinement boxes on top of a spacing. Empty if none of them refines this axis.
std::optional<AxisDemands> refined_demands(const Scene& scene, int axis, double spacing);

}  // namespace maxton::fdtd
