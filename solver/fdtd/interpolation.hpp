#pragma once

#include <map>
#include <vector>

#include "solver/fdtd/geometry/geometry.hpp"
#include "solver/fdtd/yee_value.hpp"

namespace maxton::fdtd {

/// The weights with which the values round a point give a component there, to second order. Past a
/// wall or a metal's surface the field is its mirror image. Probes read with these weights and
/// dipoles write with them, which makes the two reciprocal. The values may lie beyond the grid's
/// sides: see fold().
std::map<YeeValue, double> interpolate(const Grid& grid, const Geometry& geometry,
                                       const Vec3& point, int component);

/// interpolate(), but exact along an axis of a single cell, where only the phase varies.
std::map<YeeValue, std::complex<double>> weights_at(const Grid& grid, const Geometry& geometry,
                                                    const Vec3& point, int component);

/// Numbers distinct Yee values in the order that they are first met.
class Columns {
 public:
  int column_of(const YeeValue& value) { return columns_.try_emplace(value, size()).first->second; }
  [[nodiscard]] int size() const { return static_cast<int>(columns_.size()); }
  [[nodiscard]] const std::map<YeeValue, int>& all() const { return columns_; }

 private:
  std::map<YeeValue, int> columns_;
};

/// One term of a sum over columns.
struct Tap {
  int column = 0;
  double weight = 0;
};

}  // namespace maxton::fdtd
