#pragma once

#include "io/config/config.hpp"
#include "io/config/node.hpp"

namespace maxton::io {

/// Validates what was read from a config's file, and works out all that follows from it. Leaves
/// `root` completed. Throws InputError.
Config resolve(Node& root, const std::filesystem::path& file, Edition edition);

}  // namespace maxton::io
