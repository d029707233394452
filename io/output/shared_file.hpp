#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "io/output/draft.hpp"
#include "io/output/hdf5.hpp"
#include "io/output/team.hpp"

namespace maxton::io {

/// The draft of an HDF5 file that all ranks write. All members are collective.
///
/// Parallel HDF5 hangs or loses data when the disk fills inside a collective call. So the first
/// rank alone lays out the datasets and claims their space. Then all open the file in parallel,
/// and write nothing but values, each for itself.
class SharedFile {
 public:
  using Change = std::function<void(const hdf5::File&)>;

  SharedFile(RunDirectory& directory, const Team& team, const std::filesystem::path& name)
      : team_(team), draft_(directory, name) {}

  /// Starts from a copy of this file, instead of from nothing.
  void copy(const std::filesystem::path& original);
  /// Lets the first rank add to the file.
  void lay_out(const Change& change);
  /// Lets each rank write its blocks of datasets that have been laid out.
  void fill(const Change& change);
  /// Closes the file, and returns its draft with every rank's part on the disk.
  Draft& close();

 private:
  void end_layout();
  void end_writing();

  const Team& team_;
  Draft draft_;
  /// At most one is open: the first on the first rank, or the second on all.
  std::optional<hdf5::File> for_layout_;
  std::optional<hdf5::File> for_values_;
  std::uintmax_t reserved_bytes_ = 0;
};

}  // namespace maxton::io
