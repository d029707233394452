#include "io/config/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <fstream>
#include <numeric>

#include "io/config/config.hpp"

namespace maxton::io {
namespace {

/// The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  auto previous = row;
  auto older = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> why_unreadable(const std::filesystem::path& file) {
  std::error_code error;
  const auto status = std::filesystem::status(file, error);
  if (!exists(status)) return "does not exist; check the path";
  if (is_directory(status)) return "is a folder; name a file";
  if (!is_regular_file(status)) return "is not a regular file; save its contents as one";
  if (!std::ifstream(file)) return "cannot be read; check its permissions";
  return std::nullopt;
}

std::string read_text(const std::filesystem::path& file) {
  if (const auto problem = why_unreadable(file)) {
    throw InputError(fmt::format("{}: {}", file.string(), *problem));
  }
  std::string text(file_size(file), '\0');
  if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text))) {
    throw InputError(fmt::format("{}: could not be read to its end", file.string()));
  }
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

Words split(std::string_view text, char separator) {
  Words parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

bool has_control_characters(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char c) { return std::iscntrl(c) != 0; });
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string either(const Words& words, std::string_view quote) {
  std::string list;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i > 0) list += i + 1 == words.size() ? " or " : ", ";
    list += fmt::format("{0}{1}{0}", quote, words[i]);
  }
  return list;
}

std::optional<std::string_view> nearest(std::string_view word, const Words& valid) {
  std::optional<std::string_view> best;
  std::size_t fewest_edits = std::string::npos;
  for (const std::string_view candidate : valid) {
    const std::size_t edits = edit_distance(lower_case(word), lower_case(candidate));
    const bool recognisable = 2 * edits <= std::max(word.size(), candidate.size()) ||
                              (word.size() >= 3 && candidate.starts_with(word));
    if (recognisable && edits < fewest_edits) {
      best = candidate;
      fewest_edits = edits;
    }
  }
  return best;
}

std::string suggest(std::string_view word, const Words& valid, std::string_view quote) {
  if (const auto near = nearest(word, valid)) {
    return fmt::format("did you mean {0}{1}{0}?", quote, *near);
  }
  return "use " + either(valid, quote);
}

}  // namespace maxton::io
