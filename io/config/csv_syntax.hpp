#pragma once

// The cells and numbers of one line, as spreadsheets and programs write them.

#include <optional>
#include <string_view>

#include "io/config/text.hpp"

namespace maxton::io {

/// Whether a trimmed line starts with a # that is not a spreadsheet's mark of a failed formula.
bool is_comment(std::string_view line);

/// Replaces `cells` with the line's, trimmed and unquoted. A space stands for any run of blanks.
void split_cells(std::string_view line, char separator, Words& cells);

/// Also reads a decimal comma, a leading +, a typeset minus and Fortran's 1.0D+00.
std::optional<double> parse_number(std::string_view cell);

/// Whether a number's point or comma could also set off thousands, as in 12,345.
bool could_be_thousands(std::string_view number);

}  // namespace maxton::io
