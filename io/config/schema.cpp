#include "io/config/schema.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "io/config/keys.hpp"
#include "io/config/wall_time.hpp"

namespace maxton::io {
namespace {

Key checkpoint() {
  return {.name = "checkpoint",
          .kind = Kind::table,
          .help = "How often all state is saved. A change here does not make it another run.",
          .keys = {{.name = "every",
                    .kind = Kind::wall_time,
                    .range = kPositive,
                    .fallback = R"("15 min")",
                    .help = "A bare number is seconds."}}};
}

Key top_level() {
  Key top{.kind = Kind::table,
          .keys = {{.name = "solver",
                    .kind = Kind::choice,
                    .choices = {"fdtd", "nbody"},
                    .required = true,
                    .help = "Electromagnetic fields on a grid, or bodies under gravity."}}};
  const auto add = [&](std::string_view solver, std::vector<Key> keys) {
    for (Key& key : keys) {
      key.only_if = {"solver", {solver}};
      top.keys.push_back(std::move(key));
    }
  };
  add("fdtd", fdtd_keys());
  add("nbody", nbody_keys());
  top.keys.push_back(checkpoint());
  // Sweep takes this table out before the rest is checked. It is here to be suggested for a slip.
  top.keys.push_back({.name = "sweep", .kind = Kind::table});
  return top;
}

}  // namespace

bool Key::conflicts_with(const Key& other) const {
  return std::ranges::count(excludes, other.name) + std::ranges::count(other.excludes, name) > 0;
}

const Key& schema() {
  static const Key kTopLevel = top_level();
  return kTopLevel;
}

Key precision_key(std::string_view fallback, std::string_view help) {
  return {.name = "precision",
          .kind = Kind::choice,
          .choices = {"single", "double"},
          .fallback = fallback,
          .help = help};
}

std::string describe(const Range& range) {
  if (range.low == -kLargestNumber) return "";
  if (range.high < kLargestNumber) {
    return range.excludes_low ? fmt::format("above {:g} and up to {:g}", range.low, range.high)
                              : fmt::format("from {:g} to {:g}", range.low, range.high);
  }
  return fmt::format("{} {:g}{}", range.excludes_low ? "above" : "of at least", range.low,
                     range.includes_infinity ? ", or inf" : "");
}

std::string describe(const Condition& condition) {
  if (condition.values.empty()) return std::string(condition.key);
  return fmt::format("{} = {}", condition.key, either(condition.values, "\""));
}

std::string describe_one_value(const Key& key) {
  const std::string range = describe(key.range);
  const std::string limits = range.empty() ? "" : fmt::format(" {}", range);
  switch (key.kind) {
    case Kind::number:
      return std::string(name_of(key.dimension)) + limits;
    case Kind::integer:
      return "a whole number" + limits;
    case Kind::interval:
      return "a whole number of steps or a time with its unit," + limits;
    case Kind::wall_time:
      return std::string(kWallTimeForms);
    case Kind::unit:
      return fmt::format("the unit of {}", name_of(key.dimension));
    case Kind::choice:
      return either(key.choices, "\"");
    case Kind::name:
    case Kind::output_name:
      return "a name in quotes";
    case Kind::file:
      return "a path in quotes";
    case Kind::text:
      return "a line of text in quotes";
    default:
      return "a table headed " + header_of(key);
  }
}

std::string describe(const Key& key) {
  constexpr std::array kCounts = {"", "one value or a list of two, each ",
                                  "one value or a list of three, each ",
                                  "a list of three values, each ", "one value or a list, each "};
  return kCounts.at(static_cast<std::size_t>(key.count)) + describe_one_value(key);
}

std::string header_of(const Key& table) {
  if (table.kind == Kind::table_list) return fmt::format("[[{}]]", table.name);
  return fmt::format("[{}{}]", table.name, table.kind == Kind::named_tables ? ".NAME" : "");
}

}  // namespace maxton::io
