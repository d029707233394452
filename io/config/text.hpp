#pragma once

#include <charconv>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace maxton::io {

using Words = std::vector<std::string_view>;

/// Why a file cannot be read; nothing if it can.
std::optional<std::string> why_unreadable(const std::filesystem::path& file);

/// A whole file, without its byte-order mark. Throws InputError.
std::string read_text(const std::filesystem::path& file);

constexpr std::string_view trim(std::string_view text) {
  const auto blank = [](char c) { return c == ' ' || c == '\t' || c == '\r'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Nothing unless all of the text is the number.
template <class Number>
std::optional<Number> parse_all(std::string_view text) {
  Number value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
  return value;
}

/// The trimmed parts between separators, empty ones included.
Words split(std::string_view text, char separator);

/// Such as a line break.
bool has_control_characters(std::string_view text);

std::string lower_case(std::string_view text);

/// "a, b or c", with `quote` round each word.
std::string either(const Words& words, std::string_view quote = "");

/// The valid word that `word` is probably a slip for.
std::optional<std::string_view> nearest(std::string_view word, const Words& valid);

/// The fix for a word that is not valid: the nearest one, or else all of them.
std::string suggest(std::string_view word, const Words& valid, std::string_view quote = "");

}  // namespace maxton::io
