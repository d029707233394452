#pragma once

#include "solver/fdtd/sources/sources.hpp"

namespace maxton::fdtd {

/// One number for the drive of each value. Two are equal only if their drives always are.
class DrivePattern {
 public:
  /// Keeps references to the scene and the grid.
  DrivePattern(const Scene& scene, const Grid& grid, const Sources& sources);

  /// The wall that the mid-plane across an axis is to the fields. Throws SceneError, naming a
  /// source, if the drive is neither even nor odd about it.
  [[nodiscard]] Boundary wall_across(int axis) const;

 private:
  using Entry = std::pair<YeeValue, std::complex<double>>;

  [[nodiscard]] std::complex<double> at(YeeValue value, int axis) const;
  [[nodiscard]] std::size_t source_near(const Vec3& point) const;

  const Scene& scene_;
  const Grid& grid_;
  /// In order of their values.
  std::vector<Entry> entries_;
};

}  // namespace maxton::fdtd
