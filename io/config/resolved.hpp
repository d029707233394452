#pragma once

#include <string>

#include "io/config/node.hpp"

namespace maxton::io {

/// A completed config as TOML, with a checksum beside each file that it names.
std::string resolved_text(const Node& root);

}  // namespace maxton::io
