#pragma once

#include <string>

#include "solver/fdtd/yee_value.hpp"

namespace maxton::fdtd {

/// A value's image in the mid-plane across an axis.
YeeValue image_of(const Grid& grid, YeeValue value, int axis);

/// The end of a message that says where a scene differs from its image, and what to do.
std::string describe_mismatch(const Grid& grid, const Vec3& point, int axis, bool is_wave = false);

}  // namespace maxton::fdtd
