#pragma once

#include <vector>

namespace maxton::fdtd {

/// Frequencies in Hz; equal for a single point.
struct Band {
  double low = 0;
  double high = 0;
  /// The frequencies that spectral monitors report, in the user's order.
  std::vector<double> points{};

  [[nodiscard]] double center() const { return (low + high) / 2; }
};

}  // namespace maxton::fdtd
