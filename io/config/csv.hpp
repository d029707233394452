#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

#include "io/config/schema.hpp"

namespace maxton::io {

struct CsvColumn {
  /// In lower case.
  std::string_view name;
  Range range{};
};

/// Takes one row's numbers, in the order of the columns asked for.
using RowSink = std::function<void(std::span<const double>)>;

/// Reads the named columns of a table that has a header and at least one row. Throws InputError,
/// with the file's line and column.
void read_csv(const std::filesystem::path& file, std::span<const CsvColumn> columns,
              const RowSink& sink);

}  // namespace maxton::io
