#pragma once

// ParaView's .pvd, a list of files by time. A failure to write is a std::system_error.

#include <filesystem>

namespace maxton::viz {

void write_empty_collection(const std::filesystem::path& path);

/// Adds a file, named relative to the collection. One small write does it, so the list is valid at
/// any moment, and a long one costs no more.
void add_to_collection(const std::filesystem::path& path, double time,
                       const std::filesystem::path& file);

}  // namespace maxton::viz
