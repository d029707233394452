#pragma once

#include <filesystem>

#include "io/config/node.hpp"

namespace maxton::io {

/// Checks a file's keys, words and names against a schema, fills in defaults, puts the keys
/// in the schema's order, and anchors paths at `folder`. Throws InputError.
void complete(Node& root, const Key& rules, const std::filesystem::path& folder);

/// Fails at a node that names a file, unless the file can be read.
void require_readable(const Node& file);

}  // namespace maxton::io
