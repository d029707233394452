#pragma once

// The CPU's vectorised loops. Each runs the best instruction set that the processor has.

#include "solver/fdtd/stepping/workspace.hpp"

namespace maxton::fdtd::cpu {

/// Some rows of one plane, to be taken through one whole time step in place.
template <class Real>
struct Rows {
  const StateView<Real>& state;
  const Lattice<Real>& lattice;
  Signals<Real> signals;
  Range x;
  Range y;
  int z;
  /// Memory to draw into the cache meanwhile.
  std::span<const Real> upcoming;
};

void step_rows(const Rows<float>& rows);
void step_rows(const Rows<double>& rows);

/// finish_rows, with vectors.
void finish(const SparseView<float>& sparse, float* fields, float* record, Range rows);
void finish(const SparseView<double>& sparse, double* fields, double* record, Range rows);

Norms measure(const View3D<float>& fields, const IndexBox& cells);
Norms measure(const View3D<double>& fields, const IndexBox& cells);

void sample(const SampleFrame<float>& job, const IndexBox& points);
void sample(const SampleFrame<double>& job, const IndexBox& points);

}  // namespace maxton::fdtd::cpu
