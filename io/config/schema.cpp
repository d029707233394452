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

/// One at the top is best known by its header, and one inside another by its keys.
std::string describe_table(const Key& table) {
  const auto is_this = [&](const Key& key) { return &key == &table; };
  if (std::ranges::any_of(schema().keys, is_this)) return "a table headed " + header_of(table);
  std::string keys;
  for (const Key& key : table.keys) keys += fmt::format("{}{}", keys.empty() ? "" : ", ", key.name);
  return table.kind == Kind::table_list ? fmt::format("a list of tables, [{{ {} }}]", keys)
                                        : fmt::format("a table, {{ {} }}", keys);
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
    case Kind::boolean:
      return "true or false";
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
      return describe_table(key);
  }
}

std::string describe(const Key& key) {
  constexpr std::array kCounts = {"",
                                  "one value or a list of two, each ",
                                  "one value or a list of three, each ",
                                  "a list of three values, each ",
                                  "one value or a list, each ",
                                  "a list of two values, each ",
                                  "one value or a list of up to three, each ",
                                  "a list of lists of two values, each ",
                                  "a list of lists of three values, each ",
                                  "a list of lists of two or three values, each "};
  const bool takes_words = key.is_numeric() && !key.choices.empty();
  return (takes_words ? either(key.choices, "\"") + ", or " : "") +
         kCounts.at(static_cast<std::size_t>(key.count)) + describe_one_value(key);
}

std::string header_of(const Key& table, std::string_view prefix) {
  if (table.kind == Kind::table_list) return fmt::format("[[{}{}]]", prefix, table.name);
  return fmt::format("[{}{}{}]", prefix, table.name,
                     table.kind == Kind::named_tables ? ".NAME" : "");
}

}  // namespace maxton::io
