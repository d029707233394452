#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/output/checkpoint.hpp"
#include "io/output/directory.hpp"
#include "solver/core/results.hpp"

namespace maxton::app {

/// The VTK files of one series of frames, and the .pvd that lists them.
class ParaViewSeries {
 public:
  ParaViewSeries(io::RunDirectory& directory, const io::Team& team, std::string name);

  [[nodiscard]] std::size_t frames() const { return times_.size(); }

  /// Collective. The frame's part is this rank's slab.
  void add(const GridFrame& frame);
  /// For the first rank, like the next two.
  void add(const BodyFrame& frame);
  /// Writes the .pvd afresh, from the frames that a checkpoint knew of.
  void relist();
  /// Puts the .pvd, which grows in place, on the disk.
  void sync() const;

  void transfer(io::Checkpoint& checkpoint);

 private:
  template <class AnyFrame>
  void add_whole(const AnyFrame& frame);
  void add_pieces(const GridFrame& frame, const std::vector<IndexBox>& slabs);
  void list(double time, const std::filesystem::path& file);

  io::RunDirectory& directory_;
  const io::Team& team_;
  std::string name_;
  std::vector<double> times_;
};

}  // namespace maxton::app
