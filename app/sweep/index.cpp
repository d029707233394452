#include "app/sweep/index.hpp"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <iomanip>
#include <sstream>

#include "io/config/toml_syntax.hpp"
#include "io/output/layout.hpp"

namespace maxton::app::sweep {
namespace {

/// A signed value such as "+z" or "-50 nm" can call nothing, and so is left as it is.
bool could_run_as_formula(std::string_view text) {
  if (text.find_first_of("=@\t\r") == 0) return true;
  const auto is_operator = [](unsigned char c) {
    return std::ispunct(c) != 0 && std::strchr("+-./_", c) == nullptr;
  };
  return text.find_first_of("+-") == 0 && std::ranges::any_of(text, is_operator);
}

void add_cell(std::ostream& row, std::string text) {
  if (could_run_as_formula(text)) text.insert(text.begin(), '\'');
  row << ',';
  if (text.find_first_of(",\"\r\n") == std::string::npos) {
    row << text;
  } else {
    row << std::quoted(text, '"', '"');
  }
}

}  // namespace

std::string index_of(const io::Sweep& sweep) {
  std::ostringstream table;
  table << "folder";
  for (const std::string& key : sweep.keys()) add_cell(table, key);
  for (std::size_t point = 0; point < sweep.size(); ++point) {
    table << '\n' << io::layout::point(point);
    for (const io::Node& value : sweep.values(point)) {
      add_cell(table, value.is<std::string>() ? value.text() : io::to_toml(value));
    }
  }
  table << '\n';
  return table.str();
}

}  // namespace maxton::app::sweep
