#pragma once

#include <filesystem>
#include <mutex>
#include <set>

#include "io/output/descriptor.hpp"

namespace maxton::io {

/// The list of the files that Maxton has written in a folder, which tells them from the user's.
/// One process at a time can hold it, and lets go however it ends.
class Ledger {
 public:
  /// Opens or creates the list. Throws InputError if another process holds it.
  Ledger(const std::filesystem::path& file, std::filesystem::path folder);

  /// Names are relative to the folder.
  [[nodiscard]] bool lists(const std::filesystem::path& name) const;
  [[nodiscard]] bool empty() const;
  /// The size of all listed files.
  [[nodiscard]] double bytes() const;

  void add(const std::filesystem::path& name);
  /// Removes the listed files, and the folders that this leaves empty.
  void remove_files();

 private:
  std::filesystem::path folder_;
  Descriptor file_;
  mutable std::mutex mutex_;
  std::set<std::filesystem::path> names_;
};

}  // namespace maxton::io
