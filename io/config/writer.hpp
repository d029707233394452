#pragma once

#include <functional>
#include <string>

#include "io/config/node.hpp"

namespace maxton::io {

/// How a key's value is written. An empty text leaves the key out.
using Spelling = std::function<std::string(const Node& value, const Node& table)>;

/// A completed config as TOML, in the order of its nodes.
std::string write_config(const Node& root, const Spelling& spell);

}  // namespace maxton::io
