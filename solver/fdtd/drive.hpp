#pragma once

#include "solver/fdtd/yee_value.hpp"

namespace maxton::fdtd {

/// Step n takes H from n - ½ to n + ½, and then E from n to n + 1:
///
///   μ ΔH = -cΔt curl E + drive,    ε ΔE = cΔt curl H + drive,
///
/// where H is stored in E's units. A value's drive is the sum, over its terms, of `weight` times
/// a real signal at step n - delay. Real fields take the weight's real part.
struct DriveTerm {
  /// Within the grid's sides.
  YeeValue value;
  int signal = 0;
  /// Not negative.
  int delay = 0;
  std::complex<double> weight;
};

}  // namespace maxton::fdtd
