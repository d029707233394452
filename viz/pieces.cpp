#include "viz/pieces.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>

#include "viz/vtk_frame.hpp"

namespace maxton::viz {
namespace {

std::string extent_of(const IndexBox& box) {
  const auto& [x, y, z] = box;
  return fmt::format("{} {} {} {} {} {}", x.begin, x.end - 1, y.begin, y.end - 1, z.begin,
                     z.end - 1);
}

std::string placement_of_image(const GridFrame& frame) {
  const auto& [x, y, z] = frame.axes;
  return fmt::format(R"( Origin="{} {} {}" Spacing="{}")", x.at(0), y.at(0), z.at(0),
                     fmt::join(frame.spacing, " "));
}

constexpr std::string_view kCoordinates = R"(    <PCoordinates>
      <PDataArray type="Float64" Name="x"/>
      <PDataArray type="Float64" Name="y"/>
      <PDataArray type="Float64" Name="z"/>
    </PCoordinates>
)";

}  // namespace

// VTK's own parallel writer wants to write the pieces too, through a controller of its own.
void write_pieces(const std::filesystem::path& path, const GridFrame& frame,
                  const std::vector<Piece>& pieces) {
  const std::string_view type = format_of(frame).pieces_type;
  std::ofstream stream(path);
  stream << fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="{0}" version="1.0">
  <{0} WholeExtent="{1}" GhostLevel="0"{2}>
    <PPointData Vectors="{3}">
)",
                        type, extent_of(all_points_of(frame)),
                        is_uniform(frame) ? placement_of_image(frame) : "",
                        frame.fields.at(0).name);
  for (const GridField& field : frame.fields) {
    const bool is_single = std::holds_alternative<std::span<const float>>(field.values);
    stream << fmt::format("      <PDataArray type=\"{}\" Name=\"{}\" NumberOfComponents=\"3\"/>\n",
                          is_single ? "Float32" : "Float64", field.name);
  }
  stream << "    </PPointData>\n";
  if (!is_uniform(frame)) stream << kCoordinates;
  for (const Piece& piece : pieces) {
    stream << fmt::format("    <Piece Extent=\"{}\" Source=\"{}\"/>\n", extent_of(piece.points),
                          piece.file.string());
  }
  stream << fmt::format("  </{}>\n</VTKFile>\n", type);
  stream.close();
  if (!stream) throw std::system_error(errno, std::generic_category());
}

}  // namespace maxton::viz
