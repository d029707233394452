#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <set>

#include "io/output/descriptor.hpp"

namespace maxton::io {

/// The list of the files that Maxton has written in a folder, which tells them from the user's.
/// One process at a time can hold it, and lets go however it ends.
class Ledger {
 public:
  /// Opens or creates the list, for a run on so many ranks. Throws InputError if another process
  /// holds it.
  Ledger(const std::filesystem::path& file, std::filesystem::path folder, int ranks = 1);

  /// Whether any process holds the list in this file.
  [[nodiscard]] static bool is_held(const std::filesystem::path& file);

  /// Names are relative to the folder.
  [[nodiscard]] bool lists(const std::filesystem::path& name) const;
  /// The size of all listed files.
  [[nodiscard]] double bytes() const;

  void add(const std::filesystem::path& name);
  /// Removes the chosen files, and the folders that this leaves empty. They stay listed.
  void remove_files(const std::function<bool(const std::filesystem::path&)>& chosen) const;
  /// Removes all files, and empties the list.
  void clear();
  /// Makes the list, and the names of its files, outlast a crash of the machine.
  void sync() const;

 private:
  std::filesystem::path folder_;
  Descriptor file_;
  mutable std::mutex mutex_;
  std::set<std::filesystem::path> names_;
  /// Of the whole lines. The next one overwrites any that a full disk cut short.
  off_t length_ = 0;
};

}  // namespace maxton::io
