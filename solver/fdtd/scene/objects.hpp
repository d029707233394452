#pragma once

#include <optional>
#include <variant>

#include "solver/fdtd/scene/material.hpp"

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
  /// Its place in the user's list, which the copies in an array share. By default, its own place.
  std::optional<int> listed{};
};

/// The dotted key under which the user knows one of a scene's objects: "objects.2".
std::string key_of(const std::vector<Object>& objects, std::size_t index);

void turn(Object& object, const Turn& by);

}  // namespace maxton::fdtd
