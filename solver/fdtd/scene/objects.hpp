#pragma once

#include <optional>
#include <variant>

#include "solver/fdtd/scene/material.hpp"
#include "solver/fdtd/scene/polygon.hpp"

namespace maxton::fdtd {

/// A size may be infinite, or zero for a sheet.
struct Box {
  Vec3 center{};
  Vec3 size{};
};

struct Sphere {
  Vec3 center{};
  double radius = 0;
};

/// Its sizes are diameters, and may be infinite.
struct Ellipsoid {
  Vec3 center{};
  Vec3 size{};
};

/// The length may be infinite, or zero for a disc.
struct Cylinder {
  Vec3 center{};
  double radius = 0;
  double length = 0;
  int axis = 2;
};

struct Cone {
  /// Midway between its ends.
  Vec3 center{};
  /// At the low end and at the high end. One may be zero.
  std::array<double, 2> radii{};
  double length = 0;
  int axis = 2;
};

/// The length may be infinite, or zero for a sheet.
struct Prism {
  Vec3 center{};
  /// From the centre, along the two axes that follow `axis` in the cycle x, y, z.
  Polygon outline;
  double length = 0;
  int axis = 2;
};

using Upright = std::variant<Box, Sphere, Ellipsoid, Cylinder, Cone, Prism>;

/// The unit vectors along which a shape's own x, y and z lie.
using Basis = std::array<Vec3, 3>;
inline constexpr Basis kUpright = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// A shape that is turned about its centre, and has no upright equivalent.
struct Rotated {
  Upright shape;
  Basis basis = kUpright;
};

using Shape = std::variant<Box, Sphere, Ellipsoid, Cylinder, Cone, Prism, Rotated>;

/// Turns a shape about its centre by three angles: about x, then about y, then about z. The result
/// is upright if it can be.
Shape rotated(const Upright& shape, const Vec3& angles);

Vec3 center_of(const Shape& shape);
Shape moved(Shape shape, const Vec3& by);

struct Object {
  Shape shape;
  Material material;
  /// Its place in the user's list, which the copies in an array share. By default, its own place.
  std::optional<int> listed{};
};

/// With the copies in arrays.
inline constexpr int kMostObjects = 100'000;

/// The dotted key under which the user knows one of a scene's objects: "objects.2".
std::string key_of(const std::vector<Object>& objects, std::size_t index);

void turn(Object& object, const Turn& by);

}  // namespace maxton::fdtd
