#include "viz/collection.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>

namespace maxton::viz {
namespace {

constexpr std::string_view kOpening = R"(<?xml version="1.0"?>
<VTKFile type="Collection" version="0.1">
  <Collection>
)";
constexpr std::string_view kClosing = "  </Collection>\n</VTKFile>\n";

std::string line_of(const Entry& entry) {
  return fmt::format("    <DataSet timestep=\"{}\" file=\"{}\"/>\n", entry.time,
                     entry.file.string());
}

void close_with(std::ofstream& stream, std::string_view text, const std::filesystem::path& path) {
  stream << text << kClosing;
  stream.close();
  if (!stream) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }
}

}  // namespace

void write_collection(const std::filesystem::path& path, const std::vector<Entry>& entries) {
  std::string text(kOpening);
  for (const Entry& entry : entries) text += line_of(entry);
  std::ofstream stream(path);
  close_with(stream, text, path);
}

void add_to_collection(const std::filesystem::path& path, const Entry& entry) {
  std::ofstream stream(path, std::ios::in | std::ios::out);
  stream.seekp(-std::ssize(kClosing), std::ios::end);
  close_with(stream, line_of(entry), path);
}

}  // namespace maxton::viz
