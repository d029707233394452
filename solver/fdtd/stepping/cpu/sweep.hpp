#pragma once

#include "solver/fdtd/stepping/cpu/kernels.hpp"

namespace maxton::fdtd::cpu {

inline constexpr int kCacheLine = 64;

/// How many steps to take in a sweep, so that what it works on stays in a core's cache.
int choose_depth(const Domain& domain, std::size_t bytes_per_value);

/// Takes several steps in place, with one trip through memory. The halos must be that deep.
template <class Real>
void sweep(const Domain& domain, const Work<Real>& work, int steps);

}  // namespace maxton::fdtd::cpu
