#pragma once

// What a shape looks like from afar, before there is a grid. Periodic sides play no part.

#include <limits>
#include <optional>
#include <vector>

#include "solver/fdtd/geometry/bounds.hpp"
#include "solver/fdtd/scene/objects.hpp"

namespace maxton::fdtd {

/// The smallest box that holds the shape: infinite where the shape is.
Bounds bounds_of(const Shape& shape);

/// What a shape asks of the cells along one axis.
struct Features {
  /// The finite positions of its flat faces across the axis, rising. A sheet has one.
  std::vector<double> faces;
  /// From where to where it has curved or slanted surface that changes along the axis. The ends
  /// may be infinite.
  std::optional<std::array<double, 2>> curved;
  /// Its smallest radius or thickness along the axis that is above zero.
  double smallest = std::numeric_limits<double>::infinity();
};

std::array<Features, 3> features_of(const Shape& shape);

}  // namespace maxton::fdtd
