#pragma once

// What each part of a scene asks of the cells along one axis.

#include "solver/fdtd/grading/nodes.hpp"
#include "solver/fdtd/grading/widths.hpp"

namespace maxton::fdtd {

AxisDemands bare_demands(const Scene& scene, int axis, double widest);

void add_refinements(const Scene& scene, int axis, AxisDemands& demands);

void add_planes(const Outline& outline, const Widths& widths, int axis, AxisDemands& demands);

void add_spans(const Outline& outline, const Widths& widths, int axis, std::vector<Span>& spans);

/// Enough cells between the outermost surfaces and each absorber, unless they would be slivers.
void add_margins(const Scene& scene, const std::vector<Outline>& outlines, int axis,
                 AxisDemands& demands);

}  // namespace maxton::fdtd
