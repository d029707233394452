#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "app/paraview_series.hpp"
#include "app/worker.hpp"
#include "io/config/config.hpp"
#include "io/output/checkpoint.hpp"
#include "io/output/directory.hpp"
#include "io/output/grid_series.hpp"
#include "io/output/result.hpp"
#include "solver/core/simulation.hpp"

namespace maxton::app {

/// Writes a run's frames and results. Frames are written in the background, while stepping goes on.
/// All members are collective but check(), written() and findings().
class Recorder {
 public:
  /// `team` is the main thread's.
  Recorder(io::RunDirectory& directory, const io::Team& team, const io::Config& config);

  /// Waits only if the disk has fallen behind.
  void add(Frame frame);
  /// Throws if a frame could not be written, though not at the same call on all ranks.
  void check();
  /// Publishes all frames that have been added.
  void catch_up();
  /// Saves the list of frames after catch_up(), or loads it.
  void transfer(io::Checkpoint& checkpoint);
  /// Takes the folder back to the list that was loaded.
  void rewind();
  /// Writes whatever can be written, the result last. A failure goes into the record.
  void finish(Simulation& simulation, io::RunRecord& record);

  /// The files to open, once finished.
  [[nodiscard]] const std::vector<std::filesystem::path>& written() const { return written_; }
  /// What the tables have to tell the user, likewise.
  [[nodiscard]] const std::vector<std::string>& findings() const { return findings_; }

 private:
  void post(GridFrame frame);
  void post(BodyFrame frame);
  void write(const std::filesystem::path& name, const io::Draft::Writer& writer);

  io::RunDirectory& directory_;
  const io::Team& team_;
  std::vector<std::filesystem::path> written_;
  std::vector<std::string> findings_;
  // HDF5 and VTK have a thread each, so that one encodes while the other waits for the disk.
  // While it has tasks, only `storing_` touches these, and HDF5.
  io::Team storing_team_;
  std::map<std::string, io::GridSeries> grids_;
  std::int64_t snapshots_ = 0;
  // While it has tasks, only `showing_` touches these.
  io::Team showing_team_;
  std::map<std::string, ParaViewSeries> shown_;
  Worker storing_;
  Worker showing_;
};

/// The files that a run is sure to write or may, and the first of each series.
std::vector<std::filesystem::path> planned_files(const io::Config& config,
                                                 const std::vector<Table>& tables);

/// Marks a run as failed, unless it already is: the first failure is the cause of the others.
void record_failure(io::RunRecord& record, const std::exception& error);

}  // namespace maxton::app
