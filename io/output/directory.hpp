#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/config/config.hpp"
#include "io/output/ledger.hpp"
#include "io/output/team.hpp"

namespace maxton::io {

/// The folder that a run writes. It never replaces or removes a file that Maxton did not write.
/// Names are relative to the folder. The first rank keeps it; the others only write into Drafts,
/// and use no members but the collective ones and path().
class RunDirectory {
 public:
  enum class Contents : std::uint8_t {
    nothing,
    users_files,
    other_run,
    /// This run, without a checkpoint.
    begun,
    checkpointed,
    finished
  };

  /// Changes nothing, but holds the folder against other runs if Maxton has written there before.
  /// Throws InputError if that cannot be done. Collective.
  RunDirectory(std::filesystem::path path, const Team& team);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// What is there, compared with a run of this config. Collective.
  [[nodiscard]] Contents contents(const Config& config) const;
  /// The disk space that a whole run would have.
  [[nodiscard]] double free_bytes() const;
  /// Whether a new run would remove this file, which is given by any path.
  [[nodiscard]] bool would_remove(const std::filesystem::path& file) const;

  /// Creates the folder, removes an earlier run's files and saves the config. Throws InputError,
  /// with nothing removed, if a user's file has one of the `names` that the run will write.
  /// `save_first` writes, on the first rank, what must be there once the config is. Collective.
  void begin(
      const Config& config, const std::vector<std::filesystem::path>& names,
      const Team::Action& save_first = [] {});
  /// Readies the folder for a run that goes on from its checkpoint. Collective.
  void reopen(const Config& config, const Team::Action& save_first = [] {});
  /// Lets the first rank write Drafts, until tidy(). The two above do so for all ranks.
  void open_drafts();
  /// Removes those of Maxton's files that are chosen.
  void remove(const std::function<bool(const std::filesystem::path&)>& chosen) const;
  /// Makes all that has been published outlast a crash of the machine.
  void sync() const;
  /// Removes the drafts, and the checkpoint too if the run is finished.
  void tidy(bool finished) const;

 private:
  friend class Draft;

  void hold();
  [[nodiscard]] Contents inspect(const Config& config) const;
  [[nodiscard]] bool has_own_file(const std::filesystem::path& name) const;
  [[nodiscard]] bool has_users_file(const std::filesystem::path& name) const;
  void make_room(const std::vector<std::filesystem::path>& names);
  /// Removes what Maxton wrote for the points, if the folder holds a sweep.
  void remove_points() const;
  void save(const Config& config);

  std::filesystem::path path_;
  const Team& team_;
  std::optional<Ledger> ledger_;
  /// A new one each time, which ranks that outlive a killed run cannot write into.
  std::filesystem::path drafts_;
};

/// How many points the sweep in a folder has; 0 if it holds no sweep.
std::size_t sweep_points(const std::filesystem::path& folder);

/// The free space on the disk that holds a folder, or would hold it.
double free_disk_bytes(const std::filesystem::path& folder);

}  // namespace maxton::io
