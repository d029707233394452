#include "io/config/numbers.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>

#include "io/config/meaning.hpp"
#include "io/config/schema.hpp"
#include "io/config/table_keys.hpp"
#include "io/config/toml_syntax.hpp"
#include "io/config/wall_time.hpp"

namespace maxton::io {
namespace {

Unit unit_for(const Node& node, const std::map<Dimension, Unit>& units) {
  const auto found = units.find(node.key->dimension);
  return found == units.end() ? Unit{} : found->second;
}

Unit read_unit(const Node& node, std::string_view symbol) {
  const Dimension wanted = node.key->dimension;
  const auto unit = find_unit(symbol);
  if (!unit) {
    node.fail(fmt::format("unknown unit \"{}\" for {}; {}", symbol, name_of(wanted),
                          suggest(symbol, symbols_of(wanted))));
  }
  if (unit->dimension != wanted) {
    node.fail(fmt::format("{} is {}, but {} is wanted; use {}", to_toml(node),
                          name_of(unit->dimension), name_of(wanted), either(symbols_of(wanted))));
  }
  return *unit;
}

double in_scene_units(const Node& node, double value, std::string_view symbol,
                      const UnitConvention& units) {
  const Unit unit = read_unit(node, symbol);
  if (!units.physical) {
    node.fail(
        "N-body units (G = 1) have no physical size; use bare numbers, or choose units = \"si\", "
        "\"solar\" or \"galactic\"");
  }
  return convert(value, unit, unit_for(node, units.scene));
}

double read_quantity(const Node& node, const UnitConvention& units) {
  if (node.key->dimension == Dimension::none) reject_value(node);
  std::string_view text = trim(node.text());
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc()) reject_value(node);
  std::string_view symbol = trim(text.substr(stop - text.data()));
  // Typeset text keeps a number and its unit together with these.
  for (const std::string_view space : {"\u00A0", "\u2009", "\u202F"}) {
    if (symbol.starts_with(space)) symbol.remove_prefix(space.size());
  }
  if (symbol.starts_with(',')) {
    node.fail(fmt::format("{} has a comma; write one number, with a decimal point", to_toml(node)));
  }
  if (!symbol.empty()) return in_scene_units(node, value, symbol, units);
  if (std::isinf(value)) return value;
  node.fail(
      fmt::format("{} has no unit; add one, or write {} without quotes", to_toml(node), value));
}

double read_wall_time(const Node& node) {
  const auto seconds = parse_wall_time(node.text());
  // "5" would be minutes, where 5 is seconds.
  if (!seconds || parse_all<double>(trim(node.text()))) reject_value(node);
  return *seconds;
}

double read_number(const Node& node, const UnitConvention& units) {
  if (node.is<std::string>() && node.key->kind == Kind::wall_time) return read_wall_time(node);
  if (node.is<std::string>()) return read_quantity(node, units);
  if (node.is<bool>()) reject_value(node);
  const double bare =
      node.is<double>() ? std::get<double>(node.value) : static_cast<double>(node.integer());
  return convert(bare, unit_for(node, units.bare), unit_for(node, units.scene));
}

/// Lets 1e6 stand for a million.
void make_integer(Node& node) {
  constexpr double kLargestExact = 0x1p53;
  if (node.is<std::int64_t>()) return;
  if (node.number != std::floor(node.number) || std::abs(node.number) > kLargestExact) {
    reject_value(node);
  }
  node.value = static_cast<std::int64_t>(node.number);
}

void convert_number(Node& node, const UnitConvention& units) {
  const Key& key = *node.key;
  node.number = read_number(node, units);
  if (std::isfinite(node.number) && std::abs(node.number) > kLargestNumber) {
    node.fail(fmt::format("{} is too large; check its exponent and unit", to_toml(node)));
  }
  if (!key.range.contains(node.number)) reject_value(node);
  if (key.kind == Kind::integer) make_integer(node);
  // 1e-15 can only be seconds, but 50.0 could be seconds or steps.
  if (key.kind == Kind::interval && node.is<double>() && node.number >= 1) {
    node.fail(
        "could be steps or seconds; write steps with no decimal point, or a time with its unit");
  }
}

void bind(Node& node, const Key* key) {
  node.key = key;
  for (Node& child : node.children) bind(child, key);
}

void convert_value(Node& node, const UnitConvention& units) {
  if (node.is<Node::List>()) {
    for (Node& entry : node.children) convert_value(entry, units);
  } else if (node.key->kind == Kind::unit) {
    node.number = in_scene_units(node, 1, node.text(), units);
  } else if (node.key->is_numeric() && !node.is_choice()) {
    convert_number(node, units);
  }
}

bool equals_default(const Node& node, const UnitConvention& units) {
  auto fallback = node.key->fallback.empty() ? std::nullopt : parse_value(node.key->fallback);
  if (!fallback) return false;
  fallback->name = node.name;
  bind(*fallback, node.key);
  convert_value(*fallback, units);
  return meaning_of(*fallback) == meaning_of(node);
}

}  // namespace

void convert_numbers(Node& node, const UnitConvention& units) {
  if (node.key->holds_tables()) {
    for (Node& child : node.children) convert_numbers(child, units);
    return;
  }
  convert_value(node, units);
  node.is_default = equals_default(node, units);
}

Unit unit_named_by(const Node& node) { return read_unit(node, node.text()); }

}  // namespace maxton::io
