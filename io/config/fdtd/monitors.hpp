#pragma once

#include "io/config/fdtd/common.hpp"
#include "solver/fdtd/scene/monitors.hpp"

namespace maxton::io {

Key monitors_key();

fdtd::Monitor monitor_of(const Node& monitor);

}  // namespace maxton::io
