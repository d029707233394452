#pragma once

// Frames as VTK XML files. A failure to write is a std::system_error.

#include <filesystem>
#include <string_view>

#include "solver/core/results.hpp"

namespace maxton::viz {

constexpr std::string_view extension_of(const GridFrame& /*frame*/) { return "vti"; }
constexpr std::string_view extension_of(const BodyFrame& /*frame*/) { return "vtp"; }

/// An image of the frame's part, with the fields as point data.
void write_vtk(const std::filesystem::path& path, const GridFrame& frame);
/// A vertex for each body, with mass and velocity as point data.
void write_vtk(const std::filesystem::path& path, const BodyFrame& frame);

}  // namespace maxton::viz
