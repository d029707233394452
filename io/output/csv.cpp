#include "io/output/csv.hpp"

#include <fmt/compile.h>

#include <cmath>
#include <iterator>
#include <span>
#include <string>

#include "io/output/descriptor.hpp"
#include "io/output/layout.hpp"

namespace maxton::io {
namespace {

constexpr std::size_t kBytesPerWrite = std::size_t{1} << 20;

/// What comes before x, y and z in the headings of a vector.
std::string vector_prefix(const std::string& name) {
  if (name == "position") return "";
  if (name == "velocity") return "v";
  return name.size() == 1 ? name : name + '_';
}

std::string header(std::span<const Column> columns) {
  std::string line;
  for (const Column& column : columns) {
    if (column.components == 1) {
      line += column.name + ',';
    } else {
      for (const char axis : kAxisNames) line += vector_prefix(column.name) + axis + ',';
    }
  }
  line.back() = '\n';
  return line;
}

}  // namespace

void write_csv(const std::filesystem::path& path, const Table& table) {
  const Column& axis = table.columns.at(0);
  const auto columns = std::span(table.columns).subspan(axis.name == layout::kRowNumber ? 1 : 0);
  const Descriptor file(path, O_WRONLY | O_CREAT | O_TRUNC);
  std::string text = header(columns);
  for (std::size_t row = 0; row < axis.values.size(); ++row) {
    for (const Column& column : columns) {
      for (const double value :
           std::span(column.values).subspan(row * column.components, column.components)) {
        // Few readers know "-nan".
        fmt::format_to(std::back_inserter(text), FMT_COMPILE("{},"),
                       std::isnan(value) ? std::abs(value) : value);
      }
    }
    text.back() = '\n';
    if (text.size() >= kBytesPerWrite) {
      file.write(text);
      text.clear();
    }
  }
  file.write(text);
}

}  // namespace maxton::io
