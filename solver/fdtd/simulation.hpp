#pragma once

#include "solver/fdtd/problem.hpp"

namespace maxton::fdtd {

/// Steps an engine, and lands it on each step where a frame or the stop rule wants it.
template <class Real>
std::unique_ptr<Simulation> make_simulation(std::shared_ptr<const Problem> problem,
                                            std::unique_ptr<Engine<Real>> engine,
                                            const IndexBox& owned, const EngineSettings& settings);

}  // namespace maxton::fdtd
