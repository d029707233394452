// A beam's drive: each value on its plane filters the one waveform, to get its own phasor at every
// frequency.

#include "solver/fdtd/sources/beam.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/sources/beam_field.hpp"
#include "solver/fdtd/sources/filters.hpp"

namespace maxton::fdtd {
namespace {

using Complex = std::complex<double>;

constexpr double kTapSpacing = 0.4;
/// Shares of the largest field on the plane.
constexpr double kTolerance = 3e-4;
constexpr double kWorstError = 3e-2;
constexpr double kMostAtEdge = 0.07;
/// In wavelengths. A tighter beam would come out much wider than it is stated.
constexpr double kLeastWaist = 0.4;
/// In the beam's radii: the width that leaves kMostAtEdge, with some to spare.
constexpr double kWidthNeeded = 3.6;

/// The beam's paraxial shape at one frequency.
struct Outline {
  Outline(const BeamLaunch& launch, double frequency)
      : beam(launch.beam),
        index(index_for(launch.layers.entrance, beam.heading, launch.band, frequency)),
        wavelength(kLightSpeed / (index * frequency)),
        rayleigh_range(std::numbers::pi * beam.waist * beam.waist / wavelength) {}

  /// When a wavefront passes a point, from when it passes the focus.
  [[nodiscard]] double delay_at(const Vec3& point) const {
    double along = 0;
    double square = 0;
    for (int a = 0; a < 3; ++a) {
      along += (point[a] - beam.focus[a]) * beam.heading.travel[a];
      square += std::pow(point[a] - beam.focus[a], 2);
    }
    const double bend =
        (square - along * along) / (along * along + rayleigh_range * rayleigh_range);
    return along * std::sqrt(1 + bend) * index / kLightSpeed;
  }

  const GaussianBeam& beam;
  double index;
  double wavelength;
  double rayleigh_range;
};

void check_beam(const BeamLaunch& launch, const Outline& widest, const std::string& key) {
  if (launch.grid.is_complex()) {
    throw SceneError(key,
                     "a beam has many wavevectors, and Bloch sides allow one; use a plane "
                     "wave, or remove the Bloch phase");
  }
  if (launch.beam.waist < kLeastWaist * widest.wavelength) {
    throw SceneError(
        key + ".waist",
        fmt::format("light of the longest wavelength, {:.4g} m here, cannot be focused "
                    "so tightly; make the waist at least {:.4g} m",
                    widest.wavelength, kLeastWaist * widest.wavelength * (1 + 1e-3)));
  }
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = launch.grid.axes[a];
    if (!axis.single() || launch.beam.heading.travel[a] == 0) continue;
    throw SceneError(key + ".angle",
                     fmt::format("it tilts the beam along {}, where nothing varies; turn the tilt "
                                 "with azimuth",
                                 kAxisNames[axis.stated]));
  }
}

/// Returns the largest field on the plane.
double check_fit(const BeamLaunch& launch, const std::vector<Coupling>& couplings,
                 double frequency) {
  const auto& [beam, grid, band, layers, total] = launch;
  const int normal = layers.normal;
  const Outline outline(launch, frequency);
  const double plane = grid.axes[normal].position(total.face(normal, layers.entrance_side()));
  const double distance = (plane - beam.focus[normal]) / beam.heading.travel[normal];
  const auto refuse = [&](int a, double crossing) {
    const Axis& axis = grid.axes[a];
    const double radius = beam.waist * std::hypot(1, distance / outline.rayleigh_range) /
                          std::abs(beam.heading.travel[normal]);
    const double size = axis.high() - axis.low;
    const double needed = 2 * std::abs(crossing - axis.low - size / 2) + kWidthNeeded * radius;
    throw SceneError(
        "grid.size",
        fmt::format("the beam \"{}\" does not fit in the region where it starts, at {} "
                    "= {:.4g} m; make the size along {} about {:.3g} m, or bring the "
                    "focus nearer to that side",
                    beam.name, kAxisNames[grid.axes[normal].stated], plane, kAxisNames[axis.stated],
                    std::max(needed, 1.25 * size)));
  };
  std::array<double, 3> crossing{};
  for (int a = 0; a < 3; ++a) {
    crossing[a] = beam.focus[a] + distance * beam.heading.travel[a];
    if (!grid.axes[a].single() && !grid.axes[a].holds(crossing[a])) refuse(a, crossing[a]);
  }
  const BeamField field(launch, couplings, frequency);
  const std::array<Eigen::MatrixXd, 2> sizes = {field.all(1).cwiseAbs(), field.all(3).cwiseAbs()};
  const double peak = std::max(sizes[0].maxCoeff(), sizes[1].maxCoeff());
  for (const Eigen::MatrixXd& each : sizes) {
    const std::array edges = {std::max(each.topRows(1).maxCoeff(), each.bottomRows(1).maxCoeff()),
                              std::max(each.leftCols(1).maxCoeff(), each.rightCols(1).maxCoeff())};
    for (const int pair : {0, 1}) {
      const int a = (normal + 1 + pair) % 3;
      if (!grid.axes[a].single() && !(edges[pair] < kMostAtEdge * peak)) refuse(a, crossing[a]);
    }
  }
  return peak;
}

}  // namespace

Emission emit(const BeamLaunch& launch, const Excitation& excitation, const std::string& key) {
  const Grid& grid = launch.grid;
  const Band& band = excitation.band();
  check_beam(launch, Outline(launch, band.low), key);
  const std::vector<Coupling> couplings = couplings_of(launch.total, grid);
  const double peak = check_fit(launch, couplings, band.low);
  const double amplitude = launch.beam.amplitude * excitation.scale() * peak;

  Filters filters(excitation, kTapSpacing, kTolerance);
  std::vector<BeamField> fields;
  for (const double frequency : filters.frequencies())
    fields.emplace_back(launch, couplings, frequency);
  const Outline outline(launch, band.center());
  const int rows = (launch.layers.normal + 1) % 3;
  const int columns = (launch.layers.normal + 2) % 3;
  Emission emission{{}, {}, std::abs(amplitude)};
  for (int c = 0; c < std::ssize(couplings); ++c) {
    const Coupling& coupling = couplings[c];
    const int signal = coupling.partner < kMagnetic ? 1 : 0;
    Eigen::MatrixXcd responses(std::ssize(fields), coupling.cells[rows].size());
    Index3 cell = {coupling.cells[0].begin, coupling.cells[1].begin, coupling.cells[2].begin};
    for (int column = 0; column < coupling.cells[columns].size(); ++column) {
      for (int f = 0; f < responses.rows(); ++f)
        responses.row(f) = fields[f].column(c, column) / peak;
      cell[columns] = coupling.cells[columns].begin + column;
      for (int row = 0; row < responses.cols(); ++row) {
        cell[rows] = coupling.cells[rows].begin + row;
        Vec3 point = grid.position(coupling.partner_of(cell).cell, coupling.partner);
        for (const int a : {rows, columns}) {
          if (grid.axes[a].single()) point[a] = launch.beam.focus[a];
        }
        for (const auto& [delay, share] :
             filters.fit({responses.col(row).data(), fields.size()}, outline.delay_at(point))) {
          emission.terms.push_back(
              {{cell, coupling.component}, signal, delay, share * amplitude * coupling.weight});
        }
      }
    }
  }
  if (filters.worst_error() > kWorstError) {
    throw SceneError(key,
                     "the beam changes too much over so wide a spectrum; narrow the spectrum, "
                     "or bring the focus nearer to where the beam starts");
  }
  const auto transfer = [&](double frequency, std::span<Complex> phasors) {
    phasors[0] = std::polar(1.0, launch.beam.phase);
    phasors[1] = phasors[0] * excitation.half_step_early(frequency);
  };
  emission.signals = excitation.respond(2, transfer, 0, false);
  remove_advance(emission);
  return emission;
}

}  // namespace maxton::fdtd
