#pragma once

#include <cstdint>

#include "solver/fdtd/grading/size_field.hpp"

namespace maxton::fdtd {

/// A place where a grid plane would help.
struct Plane {
  /// Of two that are too close, the earlier kind wins.
  enum class Kind : std::uint8_t { metal, refinement, dielectric };

  Kind kind = Kind::dielectric;
  double position = 0;
  /// At the edge of a conducting sheet: 1 if the sheet lies above it, and -1 if below.
  int sheet_side = 0;

  auto operator<=>(const Plane&) const = default;
};

/// What a scene asks of the cells along one axis.
struct AxisDemands {
  /// The region, and the widest cell in it.
  Span whole;
  bool periodic = false;
  /// The cells are to be symmetric, whatever the spans and planes are.
  bool mirrored = false;
  /// The logarithm of the ratio of neighbouring cells.
  double growth = 0;
  /// The share of a cell by which a stretch between two planes may be too long for its cells.
  double slack = 0;
  std::vector<Span> spans{};
  std::vector<Plane> planes{};

  [[nodiscard]] SizeField size_field() const;
};

/// The nodes from one end of the region to the other. They are symmetric if the demands are.
std::vector<double> lay_nodes(const AxisDemands& demands);

}  // namespace maxton::fdtd
