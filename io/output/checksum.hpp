#pragma once

#include <cstdint>
#include <filesystem>

#include "io/output/team.hpp"

namespace maxton::io {

/// The checksum of the start of a file, of which each rank reads a share. It does not depend on
/// their number. Collective, on the main thread.
std::uint64_t checksum_of(const std::filesystem::path& file, std::uint64_t bytes, const Team& team);

}  // namespace maxton::io
