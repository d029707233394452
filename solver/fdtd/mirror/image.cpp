#include "solver/fdtd/mirror/image.hpp"

#include <fmt/core.h>

namespace maxton::fdtd {

YeeValue image_of(const Grid& grid, YeeValue value, int axis) {
  const int shift = is_staggered(value.component, axis) ? 1 : 0;
  value.cell[axis] = grid.axes[axis].cells - shift - value.cell[axis];
  return value;
}

std::string describe_mismatch(const Grid& grid, const Vec3& point, int axis, bool is_wave) {
  Vec3 stated;
  for (int a = 0; a < 3; ++a) stated[grid.axes[a].stated] = point[a];
  const Axis& across = grid.axes[axis];
  // Rounding would show a plane through the origin at 1e-22 m.
  const double middle = (across.low + across.high()) / 2;
  const double plane = std::abs(middle) < kSnapTolerance * across.finest ? 0 : middle;
  return fmt::format(
      "about the plane {0} = {1:.6g} m, as seen near ({2:.4g}, {3:.4g}, {4:.4g}) m; {5}, or "
      "take \"{0}\" out of grid.symmetry",
      kAxisNames[across.stated], plane, stated[0], stated[1], stated[2],
      is_wave ? "let it travel in that plane, centred on it and with E in it or across it"
              : "centre it on that plane, add its mirror image");
}

}  // namespace maxton::fdtd
