#pragma once

// An FDTD problem as the user states it, in SI and radians.

#include <array>
#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "solver/core/device.hpp"
#include "solver/fdtd/scene/monitors.hpp"
#include "solver/fdtd/scene/objects.hpp"
#include "solver/fdtd/scene/sources.hpp"

namespace maxton::fdtd {

enum class Boundary : std::uint8_t { pml, pec, pmc, periodic };

enum class Averaging : std::uint8_t {
  /// Second order at slanted and curved faces, those of perfect conductors too.
  full,
  /// Each edge by itself, and metal as a staircase.
  diagonal,
};

/// How cells are laid where no spacing is given.
enum class Layout : std::uint8_t { graded, uniform };

/// A box within which cells are no wider than `spacing`.
struct Refinement {
  Box box;
  Vec3 spacing{};
};

struct UntilDecayed {
  double tolerance = 1e-4;
  std::optional<double> max_duration{};
};

struct Scene {
  Precision precision = Precision::float32;
  /// The modelled region. Absorbers lie outside it.
  Box region;
  /// Chosen from the band, the materials and the objects if left out.
  std::optional<Vec3> spacing;
  /// Cells a wavelength, for a spacing that is chosen.
  std::optional<double> resolution;
  Layout layout = Layout::graded;
  std::vector<Refinement> refinements;
  /// The axes across which the region's mid-plane is a mirror.
  std::array<bool, 3> mirrored{};
  Averaging averaging = Averaging::full;
  Material background;
  /// By axis, then low and high side.
  std::array<std::array<Boundary, 2>, 3> boundary{};
  /// The Bloch wavevector, in rad/m: the fields go as exp(i k·r) from one period to the next.
  Vec3 bloch{};
  int pml_cells = 10;
  Band band;
  std::variant<UntilDecayed, Interval> length;
  /// Later objects cover earlier ones.
  std::vector<Object> objects;
  std::vector<Source> sources;
  std::vector<Monitor> monitors;

  [[nodiscard]] bool is_periodic(int axis) const { return boundary[axis][0] == Boundary::periodic; }
  /// For an index into `objects`, or none for the background.
  [[nodiscard]] const Material& material_of(std::optional<int> object) const {
    return object ? objects[*object].material : background;
  }
};

}  // namespace maxton::fdtd
