#include "viz/collection.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <string_view>
#include <system_error>

namespace maxton::viz {
namespace {

constexpr std::string_view kOpening = R"(<?xml version="1.0"?>
<VTKFile type="Collection" version="0.1">
  <Collection>
)";
constexpr std::string_view kClosing = "  </Collection>\n</VTKFile>\n";

void close_with(std::ofstream& stream, std::string_view text, const std::filesystem::path& path) {
  stream << text << kClosing;
  stream.close();
  if (!stream) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }
}

}  // namespace

void write_empty_collection(const std::filesystem::path& path) {
  std::ofstream stream(path);
  close_with(stream, kOpening, path);
}

void add_to_collection(const std::filesystem::path& path, double time,
                       const std::filesystem::path& file) {
  std::ofstream stream(path, std::ios::in | std::ios::out);
  stream.seekp(-std::ssize(kClosing), std::ios::end);
  close_with(stream,
             fmt::format("    <DataSet timestep=\"{}\" file=\"{}\"/>\n", time, file.string()),
             path);
}

}  // namespace maxton::viz
