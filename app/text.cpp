#include "app/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace maxton::app {
namespace {

/// Three digits, a space and an SI prefix.
std::string with_prefix(double value) {
  constexpr std::array kPrefixes = {"", "k", "M", "G", "T", "P", "E"};
  std::size_t prefix = 0;
  for (; value >= 999.5 && prefix + 1 < kPrefixes.size(); ++prefix) value /= 1000;
  return fmt::format("{:.3g} {}", value, kPrefixes.at(prefix));
}

}  // namespace

std::string count_text(std::int64_t count) {
  std::string text = std::to_string(count);
  for (auto end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string bytes_text(double bytes) { return with_prefix(bytes) + 'B'; }

std::string rate_text(double per_second, std::string_view what) {
  const std::string amount = with_prefix(per_second);
  return fmt::format("{}{}{}/s", amount, amount.ends_with(' ') ? "" : " ", what);
}

std::string duration_text(double seconds) {
  if (seconds < 59.5) return fmt::format("{:.2g} s", std::max(seconds, 0.001));
  const double whole = std::round(seconds);
  const double minutes = std::floor(whole / 60);
  const double hours = std::floor(minutes / 60);
  if (hours < 1) return fmt::format("{:.0f} min {:.0f} s", minutes, whole - 60 * minutes);
  if (hours < 48) return fmt::format("{:.0f} h {:.0f} min", hours, minutes - 60 * hours);
  return fmt::format("{:.3g} days", hours / 24);
}

}  // namespace maxton::app
