#pragma once

// An FDTD problem as the user states it, in SI and radians.

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "solver/core/device.hpp"
#include "solver/core/vec3.hpp"

namespace maxton::fdtd {

enum class Boundary : std::uint8_t { pml, pec, pmc, periodic };

struct Material {
  std::string name = "vacuum";
  double permittivity = 1;
  /// S/m; infinite for a perfect conductor.
  double conductivity = 0;

  [[nodiscard]] double index() const { return std::sqrt(permittivity); }
  [[nodiscard]] bool is_perfect_conductor() const { return std::isinf(conductivity); }
};

/// A size may be infinite, or zero for a sheet.
struct Box {
  Vec3 center{};
  Vec3 size{};
};

struct Sphere {
  Vec3 center{};
  double radius = 0;
};

/// The length may be infinite, or zero for a disc.
struct Cylinder {
  Vec3 center{};
  double radius = 0;
  double length = 0;
  int axis = 2;
};

using Shape = std::variant<Box, Sphere, Cylinder>;

struct Object {
  Shape shape;
  Material material;
};

/// An electric point dipole. Its current moment peaks near `amplitude` A·m.
struct Dipole {
  std::string name;
  Vec3 position{};
  int axis = 2;
  double amplitude = 1;
  double phase = 0;
};

struct Steps {
  std::int64_t count = 0;
};
struct Seconds {
  double value = 0;
};
using Interval = std::variant<Steps, Seconds>;

struct Probe {
  std::string name;
  Vec3 position{};
};

struct Snapshot {
  std::string name;
  Interval every;
  /// The region's own, by default. A size may be zero for a slice, or infinite.
  std::optional<Vec3> center{};
  std::optional<Vec3> size{};
  bool electric = true;
  bool magnetic = true;
  Index3 stride = {1, 1, 1};
};

using Monitor = std::variant<Probe, Snapshot>;

/// Frequencies in Hz; equal for a single point.
struct Band {
  double low = 0;
  double high = 0;

  [[nodiscard]] double center() const { return (low + high) / 2; }
};

struct UntilDecayed {
  double tolerance = 1e-4;
  std::optional<double> max_duration{};
};

struct Scene {
  Precision precision = Precision::float32;
  /// The modelled region. Absorbers lie outside it.
  Box region;
  /// Chosen from the band and the materials if left out.
  std::optional<Vec3> spacing;
  Material background;
  /// By axis, then low and high side.
  std::array<std::array<Boundary, 2>, 3> boundary{};
  int pml_cells = 10;
  Band band;
  std::variant<UntilDecayed, Interval> length;
  /// Later objects cover earlier ones.
  std::vector<Object> objects;
  std::vector<Dipole> sources;
  std::vector<Monitor> monitors;
};

}  // namespace maxton::fdtd
