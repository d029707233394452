#include "solver/fdtd/monitors/orders.hpp"

#include <numbers>
#include <numeric>

#include "solver/fdtd/sources/axis_wave.hpp"

namespace maxton::fdtd {

Orders::Orders(const Grid& grid, int normal, const Vec3& reach)
    : normal_(normal), axes_{(normal + 1) % 3, (normal + 2) % 3} {
  std::ranges::sort(axes_, {}, [&](int axis) { return grid.axes[axis].stated; });
  for (const int side : {0, 1}) sides_[side] = side_of(grid.axes[axes_[side]], reach[axes_[side]]);
}

Orders::Side Orders::side_of(const Axis& axis, double reach) {
  const int cells = axis.periodic() ? axis.cells : 2 * axis.cells;
  const double period = axis.position(cells) - axis.position(0);
  const double grating = 2 * std::numbers::pi / period;
  const int highest = static_cast<int>(std::min(reach / grating, (cells - 1) / 2.0));
  Side side{{-highest, highest + 1}, {{{0, cells}, {}}, {{0, cells}, {}}, {}}, {}, {}};
  for (int i = 0; i < cells; ++i) {
    side.cover.nodes.widths.push_back((axis.width(i - 1) + axis.width(i)) / 2 / period);
    side.cover.cells.widths.push_back(axis.width(i) / period);
  }
  const Path path(axis);
  for (int order = -highest; order <= highest; ++order) {
    const double wavenumber = axis.wavenumber() + order * grating;
    side.wavenumbers.push_back(path.wavenumber(wavenumber * path.length));
    for (int i = 0; i < cells; ++i) {
      side.filters[0].push_back(
          std::polar(side.cover.nodes.widths[i], -wavenumber * axis.position(i)));
      side.filters[1].push_back(
          std::polar(side.cover.cells.widths[i], -wavenumber * axis.position(i + 0.5)));
    }
  }
  return side;
}

double Orders::wavenumber_squared(int order) const {
  return std::pow(sides_[0].wavenumbers[order / along(1).size()], 2) +
         std::pow(sides_[1].wavenumbers[order % along(1).size()], 2);
}

std::vector<Strip> Orders::strips(Cover plane) const {
  std::array<Cover, 3> box;
  box[normal_] = std::move(plane);
  for (const int side : {0, 1}) box[axes_[side]] = sides_[side].cover;
  return strips_of(box);
}

std::vector<std::complex<double>> Orders::amplitudes(int component,
                                                     const PatchValues& values) const {
  const int fast = axes_[0] < axes_[1] ? 0 : 1;
  const int slow = 1 - fast;
  const auto filter = [&](int side, int order) {
    const std::size_t cells = sides_[side].cover.cells.widths.size();
    return std::span(sides_[side].filters[is_staggered(component, axes_[side]) ? 1 : 0])
        .subspan(order * cells, cells);
  };
  const auto apply = [](std::span<const std::complex<double>> weights, const auto* first) {
    return std::inner_product(weights.begin(), weights.end(), first, std::complex<double>());
  };
  std::vector<std::complex<double>> amplitudes(size());
  std::vector<std::complex<double>> rows(filter(slow, 0).size());
  std::array<int, 2> order{};
  for (order[fast] = 0; order[fast] < along(fast).size(); ++order[fast]) {
    const std::span weights = filter(fast, order[fast]);
    for (std::size_t i = 0; i < rows.size(); ++i)
      rows[i] = apply(weights, &values[i * weights.size()]);
    for (order[slow] = 0; order[slow] < along(slow).size(); ++order[slow]) {
      amplitudes[order[0] * along(1).size() + order[1]] =
          apply(filter(slow, order[slow]), rows.data());
    }
  }
  return amplitudes;
}

std::vector<double> Orders::powers(const Strip& strip, const PatchValues& e,
                                   const PatchValues& h) const {
  std::vector<double> powers(size());
  std::ranges::transform(
      amplitudes(strip.electric.component, e), amplitudes(strip.magnetic.component, h),
      powers.begin(), [&](std::complex<double> electric, std::complex<double> magnetic) {
        return strip.weights[normal_][0] / 2 * (electric * conj(magnetic)).real();
      });
  return powers;
}

}  // namespace maxton::fdtd
