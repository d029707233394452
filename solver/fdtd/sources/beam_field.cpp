#include "solver/fdtd/sources/beam_field.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/fdtd/sources/axis_wave.hpp"

namespace maxton::fdtd {
namespace {

using Complex = std::complex<double>;
using Components = std::array<Complex, kComponents>;

/// Waves further than this over the waist from the beam's axis have under 1e-5 of its peak.
constexpr double kSpread = 6.8;
/// The sum repeats, this many of the region's widths apart.
constexpr double kRepeat = 3;

/// Fades out waves that graze the plane or the waist, which no region could hold.
double steep_share(double cosine) {
  constexpr double kFade = 0.35;
  const double t = std::clamp(cosine / kFade, 0.0, 1.0);
  return t * t * t * (10 - 15 * t + 6 * t * t);
}

/// The difference wavenumbers of the sum along an axis.
std::vector<double> wavenumbers_along(const Axis& axis, double middle, double spread, double most) {
  if (axis.single()) return {0};
  const double spacing =
      std::min(2 * std::numbers::pi / (kRepeat * (axis.high() - axis.low)), spread / 4);
  const int count = static_cast<int>(std::min(spread, 2 * most) / spacing);
  std::vector<double> wavenumbers;
  for (int i = -count; i <= count; ++i) {
    if (std::abs(middle + i * spacing) < most) wavenumbers.push_back(middle + i * spacing);
  }
  return wavenumbers;
}

/// The wave along a unit vector, at the focus. Across the waist, the waves' E adds up to a
/// Gaussian with the stated polarization.
Components wave_towards(const Vec3& way, const BeamLaunch& launch, double wavenumber,
                        double admittance) {
  const Heading& heading = launch.beam.heading;
  double cosine = 0;
  Complex sideways;
  for (int a = 0; a < 3; ++a) {
    cosine += way[a] * heading.travel[a];
    sideways += way[a] * heading.polarization[a];
  }
  if (cosine <= 0) return {};
  const double steepness = std::abs(way[heading.axis]);
  const double size =
      std::exp(-(1 - cosine * cosine) * std::pow(wavenumber * launch.beam.waist / 2, 2)) *
      steep_share(cosine) * steep_share(steepness) / steepness;
  Components field;
  for (int a = 0; a < 3; ++a) {
    field[a] = size * (cosine * heading.polarization[a] - sideways * heading.travel[a]);
  }
  for (int a = 0; a < 3; ++a) {
    const int b = (a + 1) % 3;
    const int c = (a + 2) % 3;
    field[kMagnetic + a] = admittance * (way[b] * field[c] - way[c] * field[b]);
  }
  return field;
}

Eigen::MatrixXcd waves_along(const Axis& axis, const Range& indices, bool staggered,
                             const std::vector<double>& wavenumbers, double origin) {
  Eigen::MatrixXcd waves(indices.size(), std::ssize(wavenumbers));
  for (Eigen::Index i = 0; i < waves.cols(); ++i) {
    const AxisWave wave =
        wave_along(axis, indices, wavenumbers[i], axis.single() ? axis.low : origin);
    std::ranges::copy(wave[staggered ? 1 : 0], waves.col(i).begin());
  }
  return waves;
}

}  // namespace

BeamField::BeamField(const BeamLaunch& launch, const std::vector<Coupling>& couplings,
                     double frequency) {
  const auto& [beam, grid, band, layers, total] = launch;
  const int normal = layers.normal;
  const std::array axes = {(normal + 1) % 3, (normal + 2) % 3};
  const double index = index_for(layers.entrance, beam.heading, band, frequency);
  const double wavenumber = index * vacuum_wavenumber(frequency, grid.time_step);
  std::array<std::vector<double>, 2> across;
  for (const int pair : {0, 1}) {
    across[pair] =
        wavenumbers_along(grid.axes[axes[pair]], wavenumber * beam.heading.travel[axes[pair]],
                          kSpread / beam.waist, wavenumber);
  }

  const Axis& axis = grid.axes[normal];
  const int node = total.face(normal, layers.entrance_side());
  const Path from_focus(axis, beam.focus[normal], axis.position(node));
  const Path to_h(axis, axis.position(node - layers.sign * 0.5), axis.position(node));
  for (const Coupling& coupling : couplings) {
    const auto waves = [&](int pair) {
      const int a = axes[pair];
      return waves_along(grid.axes[a], coupling.cells[a], is_staggered(coupling.partner, a),
                         across[pair], beam.focus[a]);
    };
    factors_.push_back(
        {waves(0), Eigen::MatrixXcd::Zero(std::ssize(across[0]), std::ssize(across[1])), waves(1)});
  }
  for (Eigen::Index j = 0; j < std::ssize(across[1]); ++j) {
    for (Eigen::Index i = 0; i < std::ssize(across[0]); ++i) {
      Vec3 way{};
      way[axes[0]] = across[0][i] / wavenumber;
      way[axes[1]] = across[1][j] / wavenumber;
      const double square = 1 - std::pow(way[axes[0]], 2) - std::pow(way[axes[1]], 2);
      if (square <= 0) continue;
      way[normal] = layers.sign * std::sqrt(square);
      const Components field =
          wave_towards(way, launch, wavenumber, index / layers.entrance.permeability[0]);
      const double onward = way[normal] * wavenumber;
      for (std::size_t c = 0; c < couplings.size(); ++c) {
        const int partner = couplings[c].partner;
        const double phase =
            from_focus.phase(onward) - (partner >= kMagnetic ? to_h.phase(onward) : 0);
        factors_[c].amplitudes(i, j) = field[partner] * std::polar(1.0, phase);
      }
    }
  }
  const double watts = power(launch, couplings);
  for (Factors& factors : factors_) factors.amplitudes *= watts > 0 ? 1 / std::sqrt(watts) : 0;
}

double BeamField::power(const BeamLaunch& launch, const std::vector<Coupling>& couplings) const {
  double flux = 0;
  for (std::size_t c = 0; c < couplings.size(); c += 2) {
    // Σ width wave conj(other wave), for each two waves along an axis.
    const auto overlaps = [&](const Eigen::MatrixXcd& waves, int a) -> Eigen::MatrixXcd {
      const Axis& axis = launch.grid.axes[a];
      Eigen::MatrixXcd weighted = waves.conjugate();
      for (int i = 0; i < waves.rows(); ++i) {
        const int index = couplings[c].cells[a].begin + i;
        weighted.row(i) *=
            is_staggered(couplings[c].partner, a) ? axis.width(index) : axis.node_width(index);
      }
      return Eigen::MatrixXcd(waves.transpose()) * weighted;
    };
    const Factors& h = factors_[c];
    const Eigen::MatrixXcd by_rows = overlaps(h.rows, (launch.layers.normal + 1) % 3) *
                                     Eigen::MatrixXcd(h.amplitudes.conjugate());
    const Eigen::MatrixXcd by_both =
        by_rows * Eigen::MatrixXcd(overlaps(h.columns, (launch.layers.normal + 2) % 3).transpose());
    flux += (c == 0 ? 1 : -1) * factors_[c + 1].amplitudes.cwiseProduct(by_both).sum().real();
  }
  return launch.layers.sign * flux / (2 * kVacuumImpedance);
}

Eigen::MatrixXcd BeamField::all(int coupling) const {
  const auto& [rows, amplitudes, columns] = factors_[coupling];
  return Eigen::MatrixXcd(rows * amplitudes) * Eigen::MatrixXcd(columns.transpose());
}

Eigen::VectorXcd BeamField::column(int coupling, int index) const {
  const auto& [rows, amplitudes, columns] = factors_[coupling];
  return rows * Eigen::VectorXcd(amplitudes * Eigen::VectorXcd(columns.row(index)));
}

}  // namespace maxton::fdtd
