#pragma once

#include "solver/fdtd/absorber.hpp"

namespace maxton::fdtd {

struct DerivativeCoefficients {
  double scale = 0;
  double decay = 0;
  double gain = 0;
};

/// Spacing, walls and absorber along one axis.
class AxisProfile {
 public:
  AxisProfile(const Scene& scene, const Grid& grid, int axis);

  /// For differences of E, which fall in the middle of a cell.
  [[nodiscard]] DerivativeCoefficients in_cell(int cell) const;
  /// For differences of H, which fall on a node.
  [[nodiscard]] DerivativeCoefficients on_node(int node) const;

 private:
  /// How far an index lies past the region, and how many cells of that side are a lead.
  [[nodiscard]] std::pair<double, int> depth_and_lead(double index) const;
  /// What a cell's width is multiplied by.
  [[nodiscard]] double widening(int cell) const;
  [[nodiscard]] DerivativeCoefficients at(double index, double width) const;

  Axis axis_;
  AbsorberLead lead_;
  int absorber_cells_;
  double light_step_;
  /// The refractive index that the absorber suits.
  double index_;
  /// A rate times the time step.
  double peak_shift_;
};

}  // namespace maxton::fdtd
