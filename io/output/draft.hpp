#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "io/output/directory.hpp"

namespace maxton::io {

/// A file that nobody sees until it is whole and on the disk. Threads may each have their own.
/// Drafts of one name are one file on all ranks, which the first rank publishes or discards.
class Draft {
 public:
  using Writer = std::function<void(const std::filesystem::path&)>;

  Draft(RunDirectory& directory, std::filesystem::path name);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  [[nodiscard]] const std::filesystem::path& hidden() const { return hidden_; }

  /// Runs a writer on the hidden file. Its errors come back with the file's proper name.
  Draft& write(const Writer& writer);
  Draft& write_text(std::string_view text);
  Draft& copy(const std::filesystem::path& original);
  /// Puts what this machine has written on the disk.
  Draft& sync();
  void publish();

 private:
  RunDirectory& directory_;
  std::filesystem::path name_;
  std::filesystem::path hidden_;
};

/// The complaint about a user's file whose name a run needs.
std::string in_the_way(const std::filesystem::path& file);

}  // namespace maxton::io
