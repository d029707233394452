#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "app/worker.hpp"
#include "io/config/config.hpp"
#include "io/output/directory.hpp"
#include "io/output/grid_series.hpp"
#include "io/output/result.hpp"
#include "solver/core/simulation.hpp"

namespace maxton::app {

/// Writes all of a run's output. Frames are written in the background, while stepping goes on.
class Recorder {
 public:
  explicit Recorder(io::RunDirectory& directory) : directory_(directory) {}

  /// Waits only if the disk has fallen behind.
  void add(Frame frame);
  /// Throws if a frame could not be written.
  void check();
  /// Writes whatever can be written, the result last. A failure goes into the record.
  void finish(Simulation& simulation, io::RunRecord& record);

  /// The files to open, once finished.
  [[nodiscard]] const std::vector<std::filesystem::path>& written() const { return written_; }

 private:
  void store(const GridFrame& frame);
  void store(const BodyFrame& frame);
  template <class AnyFrame>
  void show(const AnyFrame& frame);
  void write(const std::filesystem::path& name, const io::Draft::Writer& writer);

  io::RunDirectory& directory_;
  // Until finish(), only `storing_` touches these, and HDF5.
  std::map<std::string, io::GridSeries> grids_;
  std::size_t snapshots_ = 0;
  // Until finish(), only `showing_` touches these.
  std::map<std::string, std::size_t> frames_shown_;
  std::vector<std::filesystem::path> written_;
  // HDF5 and VTK have a thread each, so that one encodes while the other waits for the disk.
  Worker storing_;
  Worker showing_;
};

/// The files that a run is sure to write, and the first of each series.
std::vector<std::filesystem::path> planned_files(const io::Config& config,
                                                 const std::vector<Table>& tables);

/// Marks a run as failed, unless it already is: the first failure is the cause of the others.
void record_failure(io::RunRecord& record, const std::exception& error);

}  // namespace maxton::app
