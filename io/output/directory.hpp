#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/output/ledger.hpp"

namespace maxton::io {

/// The folder that a run writes. It never replaces or removes a file that Maxton did not write.
/// Names are relative to the folder.
class RunDirectory {
 public:
  enum class Contents : std::uint8_t { nothing, users_files, other_run, unfinished, finished };

  /// Changes nothing, but holds the folder against other runs if Maxton has written there before.
  /// Throws InputError if that cannot be done.
  explicit RunDirectory(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// What is there, compared with a run of this resolved config.
  [[nodiscard]] Contents contents(const std::string& config) const;
  /// The disk space that a new run would have.
  [[nodiscard]] double free_bytes() const;
  /// Whether a new run would remove this file, which is given by any path.
  [[nodiscard]] bool would_remove(const std::filesystem::path& file) const;

  /// Creates the folder, removes an earlier run's files and records the config. Throws InputError,
  /// with nothing removed, if a user's file has one of the `names` that the run will write.
  void begin(const std::string& config, const std::vector<std::filesystem::path>& names);

 private:
  friend class Draft;

  void hold();
  [[nodiscard]] bool has_users_file(const std::filesystem::path& name) const;

  std::filesystem::path path_;
  std::optional<Ledger> ledger_;
  std::atomic<std::int64_t> drafts_ = 0;
};

/// A file that nobody sees until it is whole and on the disk. Threads may each have their own.
class Draft {
 public:
  using Writer = std::function<void(const std::filesystem::path&)>;

  Draft(RunDirectory& directory, std::filesystem::path name);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft();

  /// Runs a writer on the hidden file. Its errors come back with the file's proper name.
  Draft& write(const Writer& writer);
  void publish();

 private:
  RunDirectory& directory_;
  std::filesystem::path name_;
  std::filesystem::path hidden_;
};

/// The free space on the disk that holds a folder, or would hold it.
double free_disk_bytes(const std::filesystem::path& folder);

}  // namespace maxton::io
