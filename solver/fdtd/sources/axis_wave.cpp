#include "solver/fdtd/sources/axis_wave.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "solver/core/constants.hpp"

namespace maxton::fdtd {
namespace {

double phase_over(double wavenumber, double width) {
  return 2 * std::asin(std::clamp(wavenumber * width / 2, -1.0, 1.0));
}

}  // namespace

double vacuum_wavenumber(double frequency, double time_step) {
  return 2 * std::sin(std::numbers::pi * frequency * time_step) / (kLightSpeed * time_step);
}

Path::Path(const Axis& axis, double from, double to)
    : length(to - from), width(axis.width_at(from)) {
  if (axis.is_uniform() || length == 0) return;
  // Cells past the grid's ends count as those at the ends.
  const auto index_of = [&](double position) {
    return std::clamp(axis.index_at(position), 0.0, 1.0 * axis.cells);
  };
  const double low = index_of(std::min(from, to));
  const double high = index_of(std::max(from, to));
  double lengths = 0;
  double cubes = 0;
  for (int cell = static_cast<int>(low); cell < high; ++cell) {
    const double part = (std::min(cell + 1.0, high) - std::max(1.0 * cell, low)) * axis.width(cell);
    lengths += part;
    cubes += part * std::pow(axis.width(cell), 2);
  }
  if (lengths > 0) width = std::sqrt(cubes / lengths);
}

Path::Path(const Axis& axis) : Path(axis, axis.low, axis.high()) {
  if (axis.single()) width = 0;
}

double Path::phase(double wavenumber) const {
  return length * (width == 0 ? wavenumber : phase_over(wavenumber, width) / width);
}

double Path::wavenumber(double phase) const {
  return width == 0 ? phase / length : 2 * std::sin(phase / length * width / 2) / width;
}

double swell(double wavenumber, double width) {
  // It grows without bound where the cells are too wide for the wave.
  constexpr double kLeast = 0.05;
  return std::pow(std::max(1 - std::pow(wavenumber * width / 2, 2), kLeast), -0.25);
}

AxisWave wave_along(const Axis& axis, const Range& indices, double wavenumber, double origin) {
  const auto phase_in = [&](int cell) {
    return axis.single() ? wavenumber * axis.width(cell) : phase_over(wavenumber, axis.width(cell));
  };
  const double index = axis.index_at(origin);
  const int home = static_cast<int>(std::floor(index));
  double phase = (home - index) * phase_in(home);
  for (int cell = home; cell < indices.begin; ++cell) phase += phase_in(cell);
  for (int cell = indices.begin; cell < home; ++cell) phase -= phase_in(cell);

  const double size = 1 / swell(wavenumber, axis.width(home));
  const auto size_in = [&](double width) {
    return axis.is_uniform() ? 1 : size * swell(wavenumber, width);
  };
  AxisWave wave;
  for (int cell = indices.begin; cell < indices.end; ++cell) {
    const double width = axis.width(cell);
    const double turn = phase_in(cell);
    wave[0].push_back(std::polar(size_in(std::sqrt(width * axis.width(cell - 1))), phase));
    wave[1].push_back(std::polar(size_in(width), phase + turn / 2));
    phase += turn;
  }
  return wave;
}

void add_echoes(AxisWave& wave, const Axis& axis, const Range& indices, double wavenumber) {
  constexpr double kWidestSine = 0.9;
  if (axis.is_uniform() || std::abs(wavenumber) * axis.widest() / 2 > kWidestSine) return;
  // From the end where it leaves, nothing comes back. Sites count nodes and cells in turn.
  const int sites = 2 * indices.size();
  const int back = wavenumber > 0 ? -1 : 1;
  const auto at = [&](int site) -> std::complex<double>& { return wave[site % 2][site / 2]; };
  for (int site = back < 0 ? sites - 2 : 1; site > 0 && site < sites - 1; site += back) {
    const int index = indices.begin + site / 2;
    const double width = (axis.width(index) + axis.width(site % 2 == 0 ? index - 1 : index)) / 2;
    at(site + back) = at(site - back) + std::complex(0.0, back * wavenumber * width) * at(site);
  }
}

}  // namespace maxton::fdtd
