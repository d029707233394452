#pragma once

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
};

void turn(Object& object, const Turn& by);

}  // namespace maxton::fdtd
