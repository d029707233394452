#include "solver/fdtd/monitors/point_reader.hpp"

#include "solver/core/constants.hpp"

namespace maxton::fdtd {

PointReader::PointReader(const Grid& grid, const Grid& stepped, const Geometry& geometry,
                         const Vec3& point, double field_unit, Columns& columns)
    : is_complex_(grid.is_complex()) {
  for (int c = 0; c < kComponents; ++c) {
    const int stated = c - c % 3 + grid.axes[c % 3].stated;
    const double unit = c < kMagnetic ? field_unit : field_unit / kVacuumImpedance;
    for (const auto& [value, weight] : weights_at(grid, geometry, point, c)) {
      const auto [stored, factor] = fold(stepped, value);
      if (factor == 0.0) continue;
      terms_[stated].push_back({columns.column_of(stored), weight * factor * unit});
    }
  }
}

PointReader::Sample PointReader::read(std::span<const double> row) const {
  Sample sample{};
  for (int c = 0; c < kComponents; ++c) {
    for (const auto& [column, weight] : terms_[c]) {
      sample[c] += is_complex_ ? weight * std::complex(row[column], row[row.size() / 2 + column])
                               : weight * row[column];
    }
  }
  return sample;
}

}  // namespace maxton::fdtd
