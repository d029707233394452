#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>

#include "io/config/text.hpp"

namespace maxton::io {

enum class Dimension : std::uint8_t {
  none,
  length,
  time,
  frequency,
  angle,
  conductivity,
  mass,
  velocity
};

/// CODATA 2018, in SI.
inline constexpr double kGravitationalConstant = 6.67430e-11;

/// Its size in SI is factor × 10^exponent. The power of ten stands apart so that it can be applied
/// without rounding.
struct Unit {
  Dimension dimension = Dimension::none;
  int exponent = 0;
  double factor = 1;
};

/// How one config's numbers are read. A dimension that is not listed is in SI.
struct UnitConvention {
  /// What a number without a unit is in.
  std::map<Dimension, Unit> bare{};
  /// What the solver wants.
  std::map<Dimension, Unit> scene{};
  /// False in N-body units, which have no size.
  bool physical = true;
};

/// Any length over any time is a velocity.
std::optional<Unit> find_unit(std::string_view symbol);

/// For a symbol that the program itself spells.
Unit known_unit(std::string_view symbol);

/// The symbols of a dimension; for a velocity, the usual ones.
Words symbols_of(Dimension dimension);

/// "a length"
std::string_view name_of(Dimension dimension);

Unit velocity_unit(const Unit& length, const Unit& time);

/// Into SI by default. 0.1 um and 100 nm give the same double.
double convert(double value, const Unit& from, const Unit& to = {});

}  // namespace maxton::io
