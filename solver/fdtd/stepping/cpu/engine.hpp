#pragma once

#include "solver/fdtd/stepping/engine.hpp"

namespace maxton::fdtd::cpu {

template <class Real>
std::unique_ptr<Engine<Real>> make_engine(Model<Real> model, const EngineSettings& settings);

}  // namespace maxton::fdtd::cpu
