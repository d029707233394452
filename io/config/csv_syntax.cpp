#include "io/config/csv_syntax.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>

namespace maxton::io {
namespace {

/// Where a cell's closing quote is. Inside it, a quote is doubled.
std::size_t closing_quote(std::string_view cell) {
  std::size_t quote = cell.find('"', 1);
  while (quote != std::string_view::npos && cell.substr(quote).starts_with("\"\"")) {
    quote = cell.find('"', quote + 2);
  }
  return quote;
}

std::size_t end_of_cell(std::string_view rest, char separator) {
  const std::size_t start = rest.find_first_not_of(' ');
  std::size_t from = 0;
  if (start != std::string_view::npos && rest[start] == '"') {
    from = start + std::min(closing_quote(rest.substr(start)), rest.size());
  }
  const std::size_t end = rest.find(separator, from);
  return separator == ' ' ? std::min(end, rest.substr(0, end).find('\t', from)) : end;
}

std::string_view unquote(std::string_view cell) {
  const bool quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
  return quoted ? trim(cell.substr(1, cell.size() - 2)) : cell;
}

}  // namespace

bool is_comment(std::string_view line) {
  constexpr std::array kFailedFormulas = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                          "#NUM!",   "#REF!", "#VALUE!"};
  return line.starts_with('#') && std::ranges::none_of(kFailedFormulas, [&](const char* mark) {
           return line.starts_with(mark);
         });
}

void split_cells(std::string_view line, char separator, Words& cells) {
  cells.clear();
  while (true) {
    if (separator == ' ') line = trim(line);
    const std::size_t end = end_of_cell(line, separator);
    cells.push_back(unquote(trim(line.substr(0, end))));
    if (end == std::string_view::npos) return;
    line.remove_prefix(end + 1);
  }
}

std::optional<double> parse_number(std::string_view cell) {
  if (const auto value = parse_all<double>(cell)) return value;
  constexpr std::string_view kTypesetMinus = "\u2212";
  std::string plain;
  if (cell.starts_with(kTypesetMinus)) {
    plain += '-';
    cell.remove_prefix(kTypesetMinus.size());
  } else if (cell.starts_with('+') && !cell.starts_with("+-")) {
    cell.remove_prefix(1);
  }
  plain += cell;
  for (char& c : plain) {
    if (c == ',') c = '.';
    if (c == 'D' || c == 'd') c = 'e';
  }
  return parse_all<double>(plain);
}

bool could_be_thousands(std::string_view number) {
  const std::size_t first = number.find_first_of("0123456789");
  const std::size_t mark = number.find_first_of(".,");
  if (mark == std::string_view::npos || first > mark || mark - first > 3) return false;
  const std::string_view group = number.substr(mark + 1);
  return number[first] != '0' && group.size() == 3 &&
         std::ranges::all_of(group, [](unsigned char c) { return std::isdigit(c) != 0; });
}

}  // namespace maxton::io
