#pragma once

#include <array>
#include <complex>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "solver/fdtd/scene/turn.hpp"

namespace maxton::fdtd {

/// One pulse that covers the band.
struct Pulsed {
  bool operator==(const Pulsed&) const = default;
};

/// A cosine that starts smoothly and never ends.
struct Continuous {
  double frequency = 0;
  /// The least time that it takes to start.
  std::optional<double> rise{};

  bool operator==(const Continuous&) const = default;
};

/// The user's own, which is zero outside its times. They rise, from 0 or later.
struct Sampled {
  std::vector<double> times;
  std::vector<double> values;

  bool operator==(const Sampled&) const = default;
};

using Waveform = std::variant<Pulsed, Continuous, Sampled>;

/// A point dipole. Its current moment peaks near `amplitude` A·m, or V·m if it is magnetic.
struct Dipole {
  std::string name;
  Vec3 position{};
  int axis = 2;
  double amplitude = 1;
  double phase = 0;
  bool magnetic = false;
  Waveform waveform{};
};

/// The way that a wave goes.
struct Heading {
  /// The direction that it is tilted from: along an axis, up or down.
  int axis = 2;
  int sign = 1;
  /// A unit vector along its travel.
  Vec3 travel = {0, 0, 1};
  /// A unit vector along E, across `travel`.
  std::array<std::complex<double>, 3> polarization = {1, 0, 0};
};

/// Tilts a direction by `angle` towards x, or towards y if it lies along x, and then turns it by
/// `azimuth` towards the third axis. `p` is E's share in the plane of the tilt, and `s` across it.
Heading tilted(int axis, int sign, double angle, double azimuth, std::complex<double> p,
               std::complex<double> s);

/// It has `amplitude` V/m and `phase` where it would pass the region's centre unhindered.
struct PlaneWave {
  std::string name;
  Heading heading{};
  double amplitude = 1;
  double phase = 0;
  Waveform waveform{};
  /// Across periodic sides: the one frequency at which `heading` holds. The wavevector along those
  /// sides is then fixed.
  std::optional<double> angle_at{};
  /// Whether this is one of several runs, each with one of the band's points and that as angle_at.
  bool run_per_frequency = false;
  /// The total-field box, if the user places it.
  std::optional<Vec3> box_center{};
  std::optional<Vec3> box_size{};
};

/// It carries `amplitude`² W, and has `phase` at its focus.
struct GaussianBeam {
  std::string name;
  Heading heading{};
  Vec3 focus{};
  /// The radius at the focus where the field is 1/e of its peak.
  double waist = 0;
  double amplitude = 1;
  double phase = 0;
  Waveform waveform{};
};

using Source = std::variant<Dipole, PlaneWave, GaussianBeam>;

void turn(Source& source, const Turn& by);

}  // namespace maxton::fdtd
