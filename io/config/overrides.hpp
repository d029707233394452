#pragma once

#include <string>
#include <vector>

#include "io/config/node.hpp"

namespace maxton::io {

/// Applies each KEY=VALUE in turn, adding the keys and tables that are absent. Throws InputError.
void apply_overrides(Node& root, const std::vector<std::string>& overrides);

}  // namespace maxton::io
