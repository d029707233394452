#pragma once

#include "io/config/fdtd/common.hpp"
#include "solver/fdtd/scene/band.hpp"
#include "solver/fdtd/scene/sources.hpp"

namespace maxton::io {

Key sources_key();

std::vector<fdtd::Source> sources_of(const Node& sources, const fdtd::Band& band);

}  // namespace maxton::io
