#pragma once

// Frames as VTK XML files. A failure to write is a std::system_error.

#include <algorithm>
#include <filesystem>
#include <string_view>

#include "solver/core/results.hpp"

namespace maxton::viz {

/// A kind of data set that holds a grid's frames.
struct GridFormat {
  std::string_view extension;
  /// Of the file that joins pieces.
  std::string_view pieces_extension;
  std::string_view pieces_type;
};

inline constexpr GridFormat kImage{"vti", "pvti", "PImageData"};
inline constexpr GridFormat kRectilinear{"vtr", "pvtr", "PRectilinearGrid"};

inline bool is_uniform(const GridFrame& frame) { return std::ranges::count(frame.spacing, 0) == 0; }
inline GridFormat format_of(const GridFrame& frame) {
  return is_uniform(frame) ? kImage : kRectilinear;
}

inline std::string_view extension_of(const GridFrame& frame) { return format_of(frame).extension; }
constexpr std::string_view extension_of(const BodyFrame& /*frame*/) { return "vtp"; }

/// The frame's part, with the fields as point data.
void write_vtk(const std::filesystem::path& path, const GridFrame& frame);
/// A vertex for each body, with mass and velocity as point data.
void write_vtk(const std::filesystem::path& path, const BodyFrame& frame);

}  // namespace maxton::viz
