#include "io/config/csv.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "io/config/config.hpp"
#include "io/config/csv_syntax.hpp"

namespace maxton::io {
namespace {

constexpr std::string_view kSeparators = ",;\t| ";

/// A line read as if it were the header.
struct Header {
  std::size_t line = 1;
  char separator = ',';
  std::vector<std::string> names{};
  /// Where each wanted column is.
  std::vector<std::optional<std::size_t>> places{};
  std::size_t found = 0;
  bool complete = false;
  bool has_rows = false;
};

/// A cell that a message may have to point back to.
struct Cell {
  std::size_t line = 0;
  std::size_t place = 0;
  std::string_view column{};
  std::string_view text{};
};

/// The cells up to the last that holds something.
std::size_t filled_width(const Words& cells) {
  std::size_t width = cells.size();
  while (width > 0 && cells[width - 1].empty()) --width;
  return width;
}

class CsvReader {
 public:
  CsvReader(const std::filesystem::path& file, std::span<const CsvColumn> columns,
            CsvOptions options)
      : file_(file.string()),
        text_(read_text(file)),
        columns_(columns),
        options_(std::move(options)),
        row_(columns.size()) {}

  void read(const RowSink& sink) {
    const char line_end = text_.contains('\n') ? '\n' : '\r';
    for (std::string_view rest = text_; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find(line_end));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      ++line_;
      if (read_line(line)) sink(row_);
    }
    if (!header_.complete) reject_header();
    if (rows_ == 0) fail(header_.line, "there are no rows under the header; add at least one");
    if (doubtful_ && !mark_is_decimal_) {
      fail(*doubtful_,
           "could be a decimal or thousands; write it with neither separator, or with "
           "another number of decimals");
    }
  }

 private:
  /// Whether the line was a row.
  bool read_line(std::string_view line) {
    const std::string_view content = trim(line);
    if (is_comment(content)) {
      // NumPy writes its header as a comment.
      if (rows_ == 0) try_header(content.substr(1));
      return false;
    }
    if (!header_.complete && !try_without_header(line)) {
      if (!try_header(line)) check_is_title(line);
      return false;
    }
    split_cells(line, header_.separator, cells_);
    if (filled_width(cells_) == 0) return false;
    // Files that were joined end to end repeat their header.
    if (!starts_with_number() && try_header(line)) return false;
    read_row();
    return true;
  }

  [[nodiscard]] bool starts_with_number() const {
    const std::size_t place = header_.places.front().value_or(0);
    return place < cells_.size() && parse_number(cells_[place]);
  }

  [[nodiscard]] Header as_header(std::string_view line, char separator) const {
    Words cells;
    split_cells(line, separator, cells);
    cells.resize(filled_width(cells));
    Header header{.line = line_, .separator = separator};
    for (const std::string_view cell : cells) header.names.push_back(lower_case(cell));
    find_columns(header);
    return header;
  }

  void find_columns(Header& header) const {
    bool lacks_one = false;
    for (const CsvColumn& column : columns_) {
      const auto found =
          std::ranges::find_if(header.names, std::bind_front(&CsvColumn::is_headed, column));
      auto& place = header.places.emplace_back();
      if (found != header.names.end()) place = found - header.names.begin();
      header.found += place ? 1 : 0;
      lacks_one = lacks_one || !(place || column.optional);
    }
    header.complete = !lacks_one && header.found >= std::min<std::size_t>(2, columns_.size());
  }

  bool try_without_header(std::string_view line) {
    if (!options_.header_is_optional || header_.found > 0) return false;
    for (const char separator : kSeparators) {
      split_cells(line, separator, cells_);
      cells_.resize(filled_width(cells_));
      if (cells_.empty()) return false;
      const auto is_number = [](std::string_view cell) { return parse_number(cell).has_value(); };
      if (cells_.size() > columns_.size() || !std::ranges::all_of(cells_, is_number)) continue;
      Header header{.line = line_, .separator = separator};
      for (const CsvColumn& column : columns_.first(cells_.size()))
        header.names.emplace_back(column.name);
      find_columns(header);
      if (!header.complete) continue;
      header_ = header;
      return true;
    }
    // This line may head other quantities.
    options_.header_is_optional = false;
    return false;
  }

  /// Keeps the best attempt too, to say what it lacks.
  bool try_header(std::string_view line) {
    for (const char separator : kSeparators) {
      const Header header = as_header(line, separator);
      if (header.complete || (!header_.complete && header.found > header_.found)) header_ = header;
      if (!header.complete) continue;
      for (const CsvColumn& column : columns_) {
        if (headings_for(column) <= 1) continue;
        fail(line_, fmt::format("the header names {} twice; rename or remove one", column.name));
      }
      return true;
    }
    return false;
  }

  [[nodiscard]] std::ptrdiff_t headings_for(const CsvColumn& column) const {
    return std::ranges::count_if(header_.names, std::bind_front(&CsvColumn::is_headed, column));
  }

  /// A row above the header must not be passed over.
  void check_is_title(std::string_view line) {
    for (const char separator : kSeparators) {
      split_cells(line, separator, cells_);
      const auto numbers = std::ranges::count_if(
          cells_, [](std::string_view cell) { return parse_number(cell).has_value(); });
      if (numbers >= std::ssize(columns_)) reject_header();
    }
  }

  [[noreturn]] void reject_header() const {
    std::string wanted;
    Words missing;
    for (const CsvColumn& column : columns_) {
      wanted += fmt::format("{}{}", wanted.empty() ? "" : ",", column.name);
      if (headings_for(column) == 0) missing.push_back(column.name);
    }
    if (header_.found == 0) {
      fail(1, fmt::format("there is no header; start the file with {}, in UTF-8 text", wanted));
    }
    fail(header_.line, fmt::format("the header has no column {}; it needs {}, in any order",
                                   either(missing), wanted));
  }

  void read_row() {
    if (!std::exchange(header_.has_rows, true) && options_.on_header)
      options_.on_header(header_.names);
    const std::size_t width = header_.names.size();
    if (cells_.size() < width || filled_width(cells_) > width) {
      fail(line_, fmt::format("the row has {} values, but the header on line {} has {}; give one "
                              "for each column",
                              filled_width(cells_), header_.line, width));
    }
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const std::optional place = header_.places[i];
      row_[i] = NAN;
      if (!place || (columns_[i].optional && cells_[*place].empty())) continue;
      row_[i] = read_number({line_, *place, columns_[i].name, cells_[*place]}, columns_[i].range);
    }
    ++rows_;
  }

  double read_number(const Cell& cell, const Range& range) {
    const auto value = parse_number(cell.text);
    if (!value)
      fail(cell, "is not a number; write one such as -1234.5, with no unit or thousands separator");
    if (!std::isfinite(*value) || std::abs(*value) > kLargestNumber) {
      fail(cell, fmt::format("must be a finite number, at most {:g} in size", kLargestNumber));
    }
    if (!range.contains(*value)) fail(cell, "must be a number " + describe(range));
    note_decimal_mark(cell);
    return *value;
  }

  /// A file has one decimal mark. Semicolons go with commas and all else with points; the other
  /// mark is believed once a number shows that it does not set off thousands.
  void note_decimal_mark(const Cell& cell) {
    const auto* mark = std::ranges::find_if(cell.text, [](char c) { return c == '.' || c == ','; });
    if (mark == cell.text.end()) return;
    if (mark_ != '\0' && mark_ != *mark) {
      fail(cell, fmt::format("has '{}' where earlier numbers have '{}'; use one decimal mark, and "
                             "none for thousands",
                             *mark, mark_));
    }
    mark_ = *mark;
    if (mark_is_decimal_) return;
    mark_is_decimal_ =
        (mark_ == ',') == (header_.separator == ';') || !could_be_thousands(cell.text);
    if (!doubtful_) doubtful_ = cell;
  }

  [[noreturn]] void fail(std::size_t line, std::string_view problem) const {
    throw InputError(fmt::format("{}:{}: {}", file_, line, problem));
  }

  [[noreturn]] void fail(const Cell& cell, std::string_view problem) const {
    fail(cell.line,
         fmt::format("column {} ({}): \"{}\" {}", cell.place + 1, cell.column, cell.text, problem));
  }

  std::string file_;
  std::string text_;
  std::span<const CsvColumn> columns_;
  CsvOptions options_;
  Header header_;
  std::size_t line_ = 0;
  std::size_t rows_ = 0;
  Words cells_;
  std::vector<double> row_;
  char mark_ = '\0';
  bool mark_is_decimal_ = false;
  std::optional<Cell> doubtful_;
};

}  // namespace

void read_csv(const std::filesystem::path& file, std::span<const CsvColumn> columns,
              const RowSink& sink, const CsvOptions& options) {
  CsvReader(file, columns, options).read(sink);
}

}  // namespace maxton::io
