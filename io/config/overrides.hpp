#pragma once

#include <string>
#include <string_view>

#include "io/config/node.hpp"

namespace maxton::io {

/// A new value for a key, from a --set or a sweep.
struct Override {
  /// Dotted.
  std::string key;
  Node value;
  /// What an error about the key starts with.
  std::string label;
};

/// Reads the KEY=VALUE of a --set. Throws InputError.
Override read_override(std::string_view assignment);

/// Sets the key, adding the keys and tables that are absent. What it sets and adds has the given
/// layer, which must be higher than any before. Throws InputError.
void apply(const Override& change, int layer, Node& root);

}  // namespace maxton::io
