#include "viz/pieces.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>

namespace maxton::viz {
namespace {

std::string extent_of(const IndexBox& box) {
  const auto& [x, y, z] = box;
  return fmt::format("{} {} {} {} {} {}", x.begin, x.end - 1, y.begin, y.end - 1, z.begin,
                     z.end - 1);
}

}  // namespace

// VTK's own parallel writer wants to write the pieces too, through a controller of its own.
void write_pieces(const std::filesystem::path& path, const GridFrame& frame,
                  const std::vector<Piece>& pieces) {
  const auto& [x, y, z] = frame.axes;
  std::ofstream stream(path);
  stream << fmt::format(R"(<?xml version="1.0"?>
<VTKFile type="PImageData" version="1.0">
  <PImageData WholeExtent="{}" GhostLevel="0" Origin="{} {} {}" Spacing="{}">
    <PPointData Vectors="{}">
)",
                        extent_of(all_points_of(frame)), x.at(0), y.at(0), z.at(0),
                        fmt::join(frame.spacing, " "), frame.fields.at(0).name);
  for (const GridField& field : frame.fields) {
    const bool is_single = std::holds_alternative<std::span<const float>>(field.values);
    stream << fmt::format("      <PDataArray type=\"{}\" Name=\"{}\" NumberOfComponents=\"3\"/>\n",
                          is_single ? "Float32" : "Float64", field.name);
  }
  stream << "    </PPointData>\n";
  for (const Piece& piece : pieces) {
    stream << fmt::format("    <Piece Extent=\"{}\" Source=\"{}\"/>\n", extent_of(piece.points),
                          piece.file.string());
  }
  stream << "  </PImageData>\n</VTKFile>\n";
  stream.close();
  if (!stream) throw std::system_error(errno, std::generic_category());
}

}  // namespace maxton::viz
