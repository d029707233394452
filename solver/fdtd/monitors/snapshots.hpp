#pragma once

#include "solver/core/results.hpp"
#include "solver/fdtd/stepping/engine.hpp"

namespace maxton::fdtd {

/// A snapshot monitor on the grid.
struct FrameSeries {
  std::string name;
  /// Steps between frames; not always whole.
  double period = 1;
  FrameLayout layout;

  /// The first step past `step` that has a frame.
  [[nodiscard]] std::int64_t next_after(std::int64_t step) const;
};

std::vector<FrameSeries> plan_snapshots(const Scene& scene, const Grid& grid, const Grid& stepped,
                                        double field_unit);

template <class Real>
GridFrame make_frame(const FrameSeries& series, const Grid& grid, const IndexBox& owned,
                     std::int64_t step, Capture<Real> capture);

}  // namespace maxton::fdtd
