#pragma once

#include "solver/fdtd/grading/size_field.hpp"
#include "solver/fdtd/grading/widths.hpp"

namespace maxton::fdtd {

/// Fine cells along an axis for the narrow gaps between two metals, and between a dipole and an
/// object that can absorb its near field.
std::vector<Span> gap_spans(const Scene& scene, const std::vector<Outline>& outlines,
                            const Yardstick& yardstick, int axis);

}  // namespace maxton::fdtd
