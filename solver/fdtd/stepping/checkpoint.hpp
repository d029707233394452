#pragma once

#include "solver/core/archive.hpp"
#include "solver/fdtd/stepping/engine.hpp"

namespace maxton::fdtd {

/// Saves or loads an engine's state, a piece at a time, as arrays of [z][y][component][x].
template <class Real>
void transfer_state(Engine<Real>& engine, const Grid& grid, const IndexBox& owned,
                    const Ranks& ranks, Archive& archive);

/// The part of that which is sparse.
template <class Real>
void transfer_sparse_state(Engine<Real>& engine, const Grid& grid, const IndexBox& owned,
                           const Ranks& ranks, Archive& archive);

}  // namespace maxton::fdtd
