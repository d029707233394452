#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "io/config/schema.hpp"

namespace maxton::io {

struct CsvColumn {
  /// In lower case.
  std::string_view name;
  Range range{};
  /// It may be missing, and so may its cells, which gives NaN. A header names two columns at least.
  bool optional = false;
  /// Whether a heading in lower case, other than the name, stands for it.
  bool (*answers_to)(std::string_view heading) = nullptr;

  [[nodiscard]] bool is_headed(std::string_view heading) const {
    return heading == name || (answers_to != nullptr && answers_to(heading));
  }
};

struct CsvOptions {
  /// Then a file that starts with numbers has the columns in the order asked for.
  bool header_is_optional = false;
  /// Takes the headings, in lower case, before the first row under them.
  std::function<void(std::span<const std::string>)> on_header{};
};

/// Takes one row's numbers, in the order of the columns asked for.
using RowSink = std::function<void(std::span<const double>)>;

/// Reads the named columns of a table that has a header and at least one row. Throws InputError,
/// with the file's line and column.
void read_csv(const std::filesystem::path& file, std::span<const CsvColumn> columns,
              const RowSink& sink, const CsvOptions& options = {});

}  // namespace maxton::io
