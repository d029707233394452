#pragma once

// TOML text to nodes and back. Nothing else depends on the TOML library.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "io/config/node.hpp"

namespace maxton::io {

/// Throws InputError.
Node parse_file(const std::filesystem::path& file);

/// What may stand to the right of "=". Nothing if the text is not one such value.
std::optional<Node> parse_value(std::string_view text);

/// A node as it would stand to the right of "=".
std::string to_toml(const Node& node);

}  // namespace maxton::io
