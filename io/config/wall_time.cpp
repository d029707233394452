#include "io/config/wall_time.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <string>

#include "io/config/text.hpp"

namespace maxton::io {
namespace {

constexpr double kMinute = 60;
constexpr double kHour = 60 * kMinute;
constexpr double kDay = 24 * kHour;
/// Keeps a time within what a clock's nanoseconds can count.
constexpr double kLongest = 36500 * kDay;
/// Spoils any sum that it is part of.
constexpr double kUnreadable = std::numeric_limits<double>::quiet_NaN();
constexpr std::string_view kDigits = "0123456789.";

double seconds_in(std::string_view unit) {
  const auto is_one_of = [&](const Words& names) { return std::ranges::count(names, unit) > 0; };
  if (unit == "ms") return 1e-3;
  if (is_one_of({"s", "sec", "second", "seconds"})) return 1;
  if (is_one_of({"m", "min", "minute", "minutes"})) return kMinute;
  if (is_one_of({"h", "hr", "hour", "hours"})) return kHour;
  if (is_one_of({"d", "day", "days"})) return kDay;
  return kUnreadable;
}

std::string_view take(std::string_view& text, std::size_t length) {
  const std::string_view head = text.substr(0, length);
  text.remove_prefix(head.size());
  return head;
}

double read_with_units(std::string_view text) {
  double seconds = 0;
  while (!text.empty()) {
    const auto amount = parse_all<double>(take(text, text.find_first_not_of(kDigits)));
    const std::string_view unit = trim(take(text, text.find_first_of(kDigits)));
    seconds += amount.value_or(kUnreadable) * seconds_in(unit);
  }
  return seconds;
}

double read_field(std::string_view digits) {
  const auto value = parse_all<std::uint32_t>(digits);
  return value ? *value : kUnreadable;
}

double read_clock_form(std::string_view text) {
  constexpr std::array kFields = {kHour, kMinute, 1.0};
  const Words halves = split(text, '-');
  const Words fields = split(halves.back(), ':');
  if (halves.size() > 2 || fields.size() > kFields.size()) return kUnreadable;
  const bool has_days = halves.size() == 2;
  double seconds = has_days ? read_field(halves.front()) * kDay : 0;
  std::size_t place = has_days || fields.size() == kFields.size() ? 0 : 1;
  for (const std::string_view field : fields) seconds += read_field(field) * kFields.at(place++);
  return seconds;
}

double read_seconds(std::string_view text) {
  if (const auto minutes = parse_all<double>(text)) return *minutes * kMinute;
  const bool is_clock_form = text.find_first_of(":-") != std::string_view::npos;
  return is_clock_form ? read_clock_form(text) : read_with_units(text);
}

}  // namespace

std::optional<double> parse_wall_time(std::string_view text) {
  const double seconds = read_seconds(trim(text));
  return seconds > 0 && seconds <= kLongest ? std::optional(seconds) : std::nullopt;
}

}  // namespace maxton::io
