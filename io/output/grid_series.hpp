#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "io/output/directory.hpp"
#include "io/output/hdf5.hpp"
#include "solver/core/results.hpp"

namespace maxton::io {

/// Keeps one monitor's frames in HDF5 files of their own, and presents them in the result.
class GridSeries {
 public:
  /// Takes the grid and the fields from a frame, which is still to be added.
  GridSeries(RunDirectory& directory, const GridFrame& model);
  ~GridSeries();

  void add(const GridFrame& frame);
  /// Publishes the frames that still wait for their file to fill.
  void flush();
  /// Adds the monitor's group, with the published frames as virtual datasets.
  void present(const hdf5::File& result) const;

 private:
  struct Field {
    std::string name;
    std::string units;
    hdf5::Number number;
  };
  struct Batch;

  [[nodiscard]] hdf5::Shape frame_shape() const;

  RunDirectory& directory_;
  std::string monitor_;
  std::array<std::vector<double>, 3> axes_;
  std::vector<Field> fields_;
  /// What has been published.
  std::vector<double> times_;
  std::vector<hdf5::Part> parts_;
  std::unique_ptr<Batch> batch_;
};

}  // namespace maxton::io
