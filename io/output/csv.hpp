#pragma once

#include <filesystem>

#include "solver/core/results.hpp"

namespace maxton::io {

/// Numbers have the fewest digits that read back exactly. A table of bodies comes out in the form
/// that a config reads.
void write_csv(const std::filesystem::path& path, const Table& table);

}  // namespace maxton::io
