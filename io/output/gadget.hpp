#pragma once

#include <filesystem>

#include "solver/core/results.hpp"

namespace maxton::io {

/// Writes bodies in Gadget's HDF5 layout, as particles of type 1.
void write_gadget(const std::filesystem::path& path, const BodyFrame& frame);

}  // namespace maxton::io
