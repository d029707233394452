#include "io/config/units.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>

#include "solver/core/constants.hpp"

namespace maxton::io {
namespace {

using enum Dimension;

// The IAU's values. It gives masses as GM, which is known far better than G.
constexpr double kDay = 86400;
constexpr double kYear = 365.25 * kDay;
constexpr double kAstronomicalUnit = 149597870700;
constexpr double kParsec = kAstronomicalUnit * 648000 / std::numbers::pi;
constexpr double kSunMass = 1.3271244e20 / kGravitationalConstant;
constexpr double kJupiterMass = 1.2668653e17 / kGravitationalConstant;
constexpr double kEarthMass = 3.986004e14 / kGravitationalConstant;
constexpr double kDegree = std::numbers::pi / 180;
/// As a photon's frequency: e / h.
constexpr double kElectronVolt = 1.602176634e-19 / 6.62607015e-34;

struct NamedUnit {
  std::string_view symbol;
  Unit unit;
};

// clang-format off
constexpr auto kUnits = std::to_array<NamedUnit>({
    {"m", {length}}, {"km", {length, 3}}, {"cm", {length, -2}}, {"mm", {length, -3}},
    {"um", {length, -6}}, {"nm", {length, -9}}, {"pm", {length, -12}},
    {"in", {length, -4, 254}}, {"mil", {length, -7, 254}},
    {"au", {length, 0, kAstronomicalUnit}}, {"ly", {length, 0, kLightSpeed * kYear}},
    {"pc", {length, 0, kParsec}}, {"kpc", {length, 3, kParsec}}, {"Mpc", {length, 6, kParsec}},

    {"s", {time}}, {"ms", {time, -3}}, {"us", {time, -6}}, {"ns", {time, -9}},
    {"ps", {time, -12}}, {"fs", {time, -15}}, {"as", {time, -18}},
    {"min", {time, 0, 60}}, {"h", {time, 0, 3600}}, {"day", {time, 0, kDay}},
    {"yr", {time, 0, kYear}}, {"kyr", {time, 3, kYear}}, {"Myr", {time, 6, kYear}},
    {"Gyr", {time, 9, kYear}},

    {"Hz", {frequency}}, {"kHz", {frequency, 3}}, {"MHz", {frequency, 6}}, {"GHz", {frequency, 9}},
    {"THz", {frequency, 12}}, {"PHz", {frequency, 15}},
    {"eV", {frequency, 0, kElectronVolt}}, {"meV", {frequency, -3, kElectronVolt}},

    {"deg", {angle, 0, kDegree}}, {"rad", {angle}},

    {"S/m", {conductivity}}, {"mS/m", {conductivity, -3}}, {"MS/m", {conductivity, 6}},

    {"kg", {mass}}, {"g", {mass, -3}}, {"Msun", {mass, 0, kSunMass}},
    {"Mjup", {mass, 0, kJupiterMass}}, {"Mearth", {mass, 0, kEarthMass}},
});

/// The micro sign and the Greek letter look alike, and both are typed.
constexpr auto kOtherSpellings = std::to_array<std::array<std::string_view, 2>>({
    {"\u00B5m", "um"}, {"\u03BCm", "um"}, {"\u00B5s", "us"}, {"\u03BCs", "us"},
    {"AU", "au"}, {"d", "day"}, {"days", "day"}, {"°", "deg"},
});
// clang-format on

std::optional<Unit> find_listed(std::string_view symbol) {
  for (const auto& [other, usual] : kOtherSpellings) {
    if (symbol == other) symbol = usual;
  }
  const auto* found = std::ranges::find(kUnits, symbol, &NamedUnit::symbol);
  return found == kUnits.end() ? std::nullopt : std::optional(found->unit);
}

/// Moves the decimal point in the number's digits, where a multiplication would round.
double times_power_of_ten(double value, int exponent) {
  if (exponent == 0 || !std::isfinite(value)) return value;
  std::string digits = fmt::format("{}", value);
  if (const std::size_t mark = digits.find('e'); mark != std::string::npos) {
    exponent += std::stoi(digits.substr(mark + 1));
    digits.resize(mark);
  }
  digits += fmt::format("e{}", exponent);
  const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (parsed.ec == std::errc::result_out_of_range) return exponent > 0 ? value * HUGE_VAL : 0;
  return value;
}

}  // namespace

std::optional<Unit> find_unit(std::string_view symbol) {
  if (const auto unit = find_listed(symbol)) return unit;
  const Words parts = split(symbol, '/');
  if (parts.size() != 2) return std::nullopt;
  const auto above = find_listed(parts[0]);
  const auto below = find_listed(parts[1]);
  if (!above || !below || above->dimension != length || below->dimension != time) {
    return std::nullopt;
  }
  return velocity_unit(*above, *below);
}

Unit known_unit(std::string_view symbol) {
  if (const auto unit = find_unit(symbol)) return *unit;
  throw std::logic_error(fmt::format("there is no unit {}", symbol));
}

Words symbols_of(Dimension dimension) {
  if (dimension == velocity) return {"km/s", "m/s", "au/day", "au/yr", "pc/Myr"};
  Words symbols;
  for (const auto& [symbol, unit] : kUnits) {
    if (unit.dimension == dimension) symbols.push_back(symbol);
  }
  return symbols;
}

std::string_view name_of(Dimension dimension) {
  constexpr std::array kNames = {"a number", "a length",       "a time", "a frequency",
                                 "an angle", "a conductivity", "a mass", "a velocity"};
  return kNames.at(static_cast<std::size_t>(dimension));
}

Unit velocity_unit(const Unit& length, const Unit& time) {
  return {velocity, length.exponent - time.exponent, length.factor / time.factor};
}

double convert(double value, const Unit& from, const Unit& to) {
  return times_power_of_ten(value, from.exponent - to.exponent) * (from.factor / to.factor);
}

}  // namespace maxton::io
