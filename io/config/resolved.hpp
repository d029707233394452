#pragma once

#include "io/config/config.hpp"
#include "io/config/node.hpp"

namespace maxton::io {

/// Fills in `resolved`, `portable` and the data files among `inputs`, from a completed config whose
/// numbers have been converted.
void resolve(const Node& root, Config& config);

}  // namespace maxton::io
