#pragma once

// Close to a small source or scatterer, far more power sloshes than radiates, and an absorber there
// would take some of it. A lead of lossless, ever wider cells then moves the absorber further out.

#include "solver/fdtd/grid.hpp"

namespace maxton::fdtd {

/// The cells between a region's edge and the absorber's loss.
class AbsorberLead {
 public:
  AbsorberLead(const Scene& scene, const Grid& grid);

  /// Of the cell that follows `before` others past an edge, whose own cell is `edge_width` wide.
  [[nodiscard]] double width(double edge_width, int before) const;

 private:
  double widest_;
};

/// Adds a lead to each axis that needs one, if the scene measures power.
void add_absorber_leads(const Scene& scene, Grid& grid);

}  // namespace maxton::fdtd
