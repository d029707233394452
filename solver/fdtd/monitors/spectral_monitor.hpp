#pragma once

// What a monitor of spectra asks for, and what it is given.

#include <complex>
#include <functional>
#include <memory>
#include <vector>

#include "solver/core/results.hpp"
#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

class Media;
class Sources;

/// One component over a box of the full grid. It may reach past walls and periodic sides.
struct Patch {
  int component = 0;
  IndexBox cells{};
};

/// One for each cell of a patch, x fastest.
using PatchValues = std::vector<std::complex<double>>;

/// The fields at one frequency, as peak phasors in V/m and A/m with exp(-iωt), at one time.
struct Phasors {
  /// Its place in Band::points.
  int index = 0;
  double frequency = 0;
  /// By a patch's place in SpectralMonitor::patches().
  std::function<PatchValues(int patch)> of;
};

/// Visits every frequency, on several threads at once; a visit must not throw. Collective.
using Spectra = std::function<void(const std::function<void(const Phasors&)>& visit)>;

/// What a monitor is built from. Scene and grid are turned, and all outlive the monitor.
struct Setting {
  const Scene& scene;
  const Grid& grid;
  const Media& media;
  const Sources& sources;
  /// For errors: "monitors.2".
  std::string key;
};

/// Its constructor throws SceneError if it does not suit the scene.
class SpectralMonitor {
 public:
  virtual ~SpectralMonitor() = default;

  /// Equal patches share their sums, also between monitors.
  [[nodiscard]] virtual std::vector<Patch> patches() const = 0;
  /// Adds to a table that has the columns "frequency" and "wavelength".
  virtual void report(const Spectra& spectra, Table& table) const = 0;

  /// The size of its arrays at each frequency.
  [[nodiscard]] virtual double array_bytes() const { return 0; }
  /// Whether it adds any column, and so is worth a CSV file.
  [[nodiscard]] virtual bool has_columns() const { return true; }
  /// Below 1 if the result rests on only so small a part of the fields, which must then settle
  /// that much further.
  [[nodiscard]] virtual double share_that_matters(double /*frequency*/) const { return 1; }
};

}  // namespace maxton::fdtd
