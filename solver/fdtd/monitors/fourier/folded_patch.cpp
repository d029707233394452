#include "solver/fdtd/monitors/fourier/folded_patch.hpp"

#include <algorithm>

namespace maxton::fdtd {
namespace {

int place_of(const std::vector<int>& indices, int index) {
  return static_cast<int>(std::ranges::lower_bound(indices, index) - indices.begin());
}

/// A grid on which fold() acts along one axis only.
Grid only_along(const Grid& grid, int axis) {
  Grid alone;
  for (Axis& other : alone.axes) {
    other.cells = 1;
    other.sides.fill(Boundary::periodic);
  }
  alone.axes[axis] = grid.axes[axis];
  return alone;
}

}  // namespace

IndexBox StoredPatch::places() const {
  IndexBox box;
  for (int a = 0; a < 3; ++a) box[a] = {0, static_cast<int>(indices[a].size())};
  return box;
}

IndexBox StoredPatch::places_within(const IndexBox& cells) const {
  IndexBox box;
  for (int a = 0; a < 3; ++a) {
    box[a] = {place_of(indices[a], cells[a].begin), place_of(indices[a], cells[a].end)};
  }
  return volume(box) > 0 ? box : IndexBox{};
}

FoldedPatch::FoldedPatch(const Grid& stepped, const Patch& patch) : stored_{patch.component, {}} {
  for (int a = 0; a < 3; ++a) {
    const Grid grid = only_along(stepped, a);
    std::vector<int>& indices = stored_.indices[a];
    YeeValue value{{}, patch.component};
    for (value.cell[a] = patch.cells[a].begin; value.cell[a] < patch.cells[a].end;
         ++value.cell[a]) {
      const auto [twin, factor] = fold(grid, value);
      indices.push_back(twin.cell[a]);
      twins_[a].push_back({twin.cell[a], factor});
    }
    std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
    for (Twin& twin : twins_[a]) twin.place = place_of(indices, twin.place);
  }
}

PatchValues FoldedPatch::unfold(std::span<const double> sums, std::complex<double> unit) const {
  const auto& [xs, ys, zs] = stored_.indices;
  const std::size_t count = xs.size() * ys.size() * zs.size();
  const bool is_complex = sums.size() > 2 * count;
  const std::span real = sums.first(sums.size() / 2);
  const std::span imaginary = sums.last(sums.size() / 2);
  PatchValues values(twins_[0].size() * twins_[1].size() * twins_[2].size());
  auto next = values.begin();
  for (const Twin& z : twins_[2]) {
    for (const Twin& y : twins_[1]) {
      const std::complex factor = unit * z.factor * y.factor;
      const std::size_t row = (z.place * ys.size() + y.place) * xs.size();
      for (const Twin& x : twins_[0]) {
        const std::size_t i = row + x.place;
        std::complex sum(real[i], imaginary[i]);
        if (is_complex) sum += std::complex(-imaginary[count + i], real[count + i]);
        *next++ = factor * x.factor * sum;
      }
    }
  }
  return values;
}

}  // namespace maxton::fdtd
