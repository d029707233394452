#include "solver/fdtd/monitors/resampler.hpp"

#include "solver/fdtd/media/media.hpp"
#include "solver/fdtd/monitors/point_reader.hpp"

namespace maxton::fdtd {

Between::Between(const Axis& axis, double point, bool staggered) : indices{0, 1}, weights{1} {
  const double shift = staggered ? 0.5 : 0;
  if (axis.single()) {
    weights[0] = std::polar(1.0, axis.wavenumber() * (point - axis.position(shift)));
    return;
  }
  const double index = axis.index_at(point) - shift;
  const int below = static_cast<int>(std::floor(index + kSnapTolerance));
  indices = indices.moved(below);
  if (index - below <= kSnapTolerance) return;
  const double from = axis.position(below + shift);
  const double upper = (point - from) / (axis.position(below + 1 + shift) - from);
  ++indices.end;
  weights = {1 - upper, upper};
}

Resampler::Resampler(const Setting& setting, const std::array<std::vector<double>, 3>& points,
                     int component)
    : patch_{component, {}} {
  const Grid& grid = setting.grid;
  bool may_cross_metal = false;
  IndexBox all;
  for (int a = 0; a < 3; ++a) {
    const bool staggered = is_staggered(component, a);
    for (const double point : points[a]) along_[a].emplace_back(grid.axes[a], point, staggered);
    patch_.cells[a] = {along_[a].front().indices.begin, along_[a].back().indices.end};
    may_cross_metal = may_cross_metal || (staggered && along_[a].front().indices.size() == 2);
    all[a] = {0, static_cast<int>(points[a].size())};
  }
  // Normal E and tangential H jump at a metal's surface, so near one they are read as by a probe.
  const Geometry& geometry = setting.media.geometry();
  const auto conducts = [](const Material& material) { return material.conductivity > 0; };
  if (!may_cross_metal || std::ranges::none_of(geometry.materials(), conducts)) return;
  const auto& everything = geometry.everything();
  for_each_index(all, [&](const Index3& point) {
    IndexBox corners;
    Vec3 position;
    for (int a = 0; a < 3; ++a) {
      corners[a] = along_[a][point[a]].indices;
      position[a] = points[a][point[a]];
    }
    if (geometry.narrowed(everything, grown(corners, 1)).pieces.empty()) return;
    auto& terms = near_metal_[point];
    for (const auto& [value, weight] : weights_at(grid, geometry, position, component)) {
      Index3 cell;
      for (int a = 0; a < 3; ++a) cell[a] = corners[a].clamp(value.cell[a]);
      terms.emplace_back(offset_of(cell), weight);
    }
  });
}

std::int64_t Resampler::offset_of(const Index3& cell) const {
  const auto& [x, y, z] = patch_.cells;
  return (std::int64_t{cell[2] - z.begin} * y.size() + cell[1] - y.begin) * x.size() + cell[0] -
         x.begin;
}

std::complex<double> Resampler::at(const PatchValues& values, const Index3& point) const {
  std::complex<double> sum;
  if (const auto terms = near_metal_.find(point); terms != near_metal_.end()) {
    for (const auto& [offset, weight] : terms->second) sum += weight * values[offset];
    return sum;
  }
  const Between& x = along_[0][point[0]];
  const Between& y = along_[1][point[1]];
  const Between& z = along_[2][point[2]];
  for (int k = 0; k < z.indices.size(); ++k) {
    for (int j = 0; j < y.indices.size(); ++j) {
      const auto first = offset_of({x.indices.begin, y.indices.begin + j, z.indices.begin + k});
      std::complex row = x.weights[0] * values[first];
      if (x.indices.size() == 2) row += x.weights[1] * values[first + 1];
      sum += z.weights[k] * y.weights[j] * row;
    }
  }
  return sum;
}

}  // namespace maxton::fdtd
