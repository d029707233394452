#pragma once

// ParaView's .pvd, a list of files by time. A failure to write is a std::system_error.

#include <filesystem>
#include <vector>

namespace maxton::viz {

struct Entry {
  double time = 0;
  /// Relative to the collection.
  std::filesystem::path file;
};

void write_collection(const std::filesystem::path& path, const std::vector<Entry>& entries);

/// One small write does it, so the list is valid at any moment, and a long one costs no more.
void add_to_collection(const std::filesystem::path& path, const Entry& entry);

}  // namespace maxton::viz
