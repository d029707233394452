#pragma once

// The one description of a config's keys. Validation, defaults, unit conversion, the resolved
// config and the reference page all follow from it.

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "io/config/text.hpp"
#include "io/config/units.hpp"

namespace maxton::io {

enum class Kind : std::uint8_t {
  /// A bare number, or a string with a unit of the key's dimension. If the key has choices, one of
  /// those may stand for its whole value.
  number,
  integer,
  boolean,
  /// A whole number of steps, or a time.
  interval,
  /// A time on the clock, whatever the scene's units are. A bare number is seconds.
  wall_time,
  /// The symbol of a unit of the key's dimension.
  unit,
  choice,
  name,
  /// A name that output files take.
  output_name,
  file,
  /// Any one line.
  text,
  /// [table]. Left out, it is filled in with its defaults, unless it has a required key.
  table,
  /// [table.NAME]
  named_tables,
  /// [[table]]
  table_list,
};

/// How many values a key takes.
enum class Count : std::uint8_t {
  one,
  one_or_two,
  /// One value stands for three equal ones.
  one_or_three,
  three,
  any,
  two,
  up_to_three,
  /// A list of lists, such as [[0, 0], [1, 0]]. It holds at least one.
  pairs,
  triples,
  pairs_or_triples,
};

/// Far beyond anything physical, yet its cube is still a double.
inline constexpr double kLargestNumber = 1e100;

/// In the scene's units.
struct Range {
  double low = -kLargestNumber;
  double high = kLargestNumber;
  bool excludes_low = false;
  bool includes_infinity = false;

  [[nodiscard]] bool contains(double value) const {
    if (value == std::numeric_limits<double>::infinity()) return includes_infinity;
    return (excludes_low ? value > low : value >= low) && value <= high;
  }
};

inline constexpr Range kPositive{.low = 0, .excludes_low = true};
inline constexpr Range kNotNegative{.low = 0};

/// Holds where a neighbouring key has one of these values, or any value if none is listed.
struct Condition {
  std::string_view key{};
  Words values{};
};

struct Key {
  std::string_view name{};
  Kind kind = Kind::number;
  Dimension dimension = Dimension::none;
  Count count = Count::one;
  Range range{};
  Words choices{};
  /// Unless a key that it excludes is given.
  bool required = false;
  /// The default, as TOML.
  std::string_view fallback{};
  /// Neighbours that cannot be given with it. One of the two says so.
  Words excludes{};
  /// Keys may share a name if their conditions differ.
  Condition only_if{};
  std::string_view help{};
  /// Ends the error for a value that it does not take.
  std::string_view advice{};
  /// The keys of a table, or of each of its tables.
  std::vector<Key> keys{};

  [[nodiscard]] bool is_numeric() const {
    return kind == Kind::number || kind == Kind::integer || kind == Kind::interval ||
           kind == Kind::wall_time;
  }
  [[nodiscard]] bool holds_tables() const { return !keys.empty(); }
  [[nodiscard]] bool holds_points() const { return count >= Count::pairs; }
  [[nodiscard]] bool conflicts_with(const Key& other) const;
};

/// The top level of a config.
const Key& schema();

/// "above 0"; empty for a range that only rules out the absurd.
std::string describe(const Range& range);
/// "shape = "box""
std::string describe(const Condition& condition);
/// "a length above 0"
std::string describe_one_value(const Key& key);
/// "a list of three values, each a length above 0"
std::string describe(const Key& key);
/// "[grid]", "[materials.NAME]" or "[[objects]]". `prefix` is what comes before the table's name.
std::string header_of(const Key& table, std::string_view prefix = "");

}  // namespace maxton::io
