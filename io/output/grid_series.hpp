#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "io/output/checkpoint.hpp"
#include "io/output/hdf5.hpp"
#include "io/output/shared_file.hpp"
#include "solver/core/results.hpp"

namespace maxton::io {

/// Keeps one monitor's frames in HDF5 files of their own, and presents them in the result. The
/// files depend neither on the ranks nor on where the run was stopped.
class GridSeries {
 public:
  GridSeries(RunDirectory& directory, const Team& team, std::string monitor);

  /// Collective, like the next two. Unless it `is_split`, the first rank has all of the frame.
  void add(const GridFrame& frame, bool is_split);
  /// Publishes the frames that still wait for their file to fill.
  void flush();
  /// Saves or loads what has been published.
  void transfer(Checkpoint& checkpoint);
  /// Adds the monitor's group, with the published frames as virtual datasets.
  void present(const hdf5::File& result) const;

 private:
  struct Field {
    std::string name;
    std::string units;
    hdf5::Number number{};
  };

  void describe(const GridFrame& model);
  [[nodiscard]] hdf5::Shape frame_shape() const;
  void add_entry(const hdf5::File& file, std::int64_t entry, double time) const;

  RunDirectory& directory_;
  const Team& team_;
  std::string monitor_;
  std::array<std::vector<double>, 3> axes_;
  std::vector<Field> fields_;
  std::vector<double> published_times_;
  /// The file that is being filled, and its new frames.
  std::unique_ptr<SharedFile> batch_;
  std::vector<double> waiting_times_;
};

}  // namespace maxton::io
