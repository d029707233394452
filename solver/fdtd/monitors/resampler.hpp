#pragma once

#include <map>

#include "solver/fdtd/monitors/spectral_monitor.hpp"

namespace maxton::fdtd {

/// The one or two values along an axis that give a point, to second order.
struct Between {
  Between(const Axis& axis, double point, bool staggered);

  Range indices;
  std::array<std::complex<double>, 2> weights{};
};

/// Brings one component from its own places to every combination of some points along each axis.
class Resampler {
 public:
  /// More than one point along an axis must be the centres of cells.
  Resampler(const Setting& setting, const std::array<std::vector<double>, 3>& points,
            int component);

  [[nodiscard]] const Patch& patch() const { return patch_; }
  [[nodiscard]] std::complex<double> at(const PatchValues& values, const Index3& point) const;

 private:
  [[nodiscard]] std::int64_t offset_of(const Index3& cell) const;

  Patch patch_;
  std::array<std::vector<Between>, 3> along_;
  /// Offsets and weights.
  std::map<Index3, std::vector<std::pair<std::int64_t, std::complex<double>>>> near_metal_;
};

}  // namespace maxton::fdtd
