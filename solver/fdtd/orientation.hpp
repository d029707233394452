#pragma once

// The kernels are fastest with long rows along x. Maxwell's equations do not change when the axes
// are renamed in a cycle, so a scene that is short along x is solved turned. Axis::stated says
// which of the user's axes each one is, and the monitors turn their results back.

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// The axis to lay along the rows. Checkpoints depend on this choice.
int choose_row_axis(const Grid& grid);

/// Renames the axes so that `row_axis` becomes x.
void turn(Scene& scene, Grid& grid, int row_axis);

}  // namespace maxton::fdtd
