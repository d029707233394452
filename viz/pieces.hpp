#pragma once

#include <filesystem>
#include <vector>

#include "solver/core/results.hpp"

namespace maxton::viz {

struct Piece {
  /// Neighbours must share their outermost points, or ParaView leaves a gap between them.
  IndexBox points;
  /// Relative to the file that lists it.
  std::filesystem::path file;
};

inline IndexBox all_points_of(const GridFrame& frame) {
  IndexBox box;
  for (std::size_t axis = 0; axis < box.size(); ++axis) {
    box[axis].end = static_cast<int>(frame.axes[axis].size());
  }
  return box;
}

/// Joins the files that hold a frame's pieces into one data set. A failure to write is a
/// std::system_error.
void write_pieces(const std::filesystem::path& path, const GridFrame& frame,
                  const std::vector<Piece>& pieces);

}  // namespace maxton::viz
