#include "io/config/toml_syntax.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <sstream>

#include "io/config/config.hpp"
#include "io/config/text.hpp"

namespace maxton::io {
namespace {

/// Empty for text that is not from a file.
std::string origin_of(std::string_view file, const toml::source_region& source) {
  return file.empty() ? "" : fmt::format("{}:{}", file, source.begin.line);
}

std::string formatted(const toml::node& value) {
  std::ostringstream text;
  text << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return text.str();
}

Node to_node(const toml::node& parsed, std::string_view file) {
  const toml::source_region& source = parsed.source();
  Node node{.origin = origin_of(file, source),
            .position = {source.begin.line, source.begin.column}};
  if (const auto* table = parsed.as_table()) {
    for (const auto& [name, value] : *table) {
      node.children.push_back(to_node(value, file));
      node.children.back().name = name.str();
    }
  } else if (const auto* list = parsed.as_array()) {
    node.value = Node::List{};
    for (const auto& value : *list) node.children.push_back(to_node(value, file));
  } else if (const auto* flag = parsed.as_boolean()) {
    node.value = flag->get();
  } else if (const auto* integer = parsed.as_integer()) {
    node.value = integer->get();
  } else if (const auto* real = parsed.as_floating_point()) {
    node.value = real->get();
  } else {
    // No key takes a date, but one can be a name.
    node.value = parsed.is_string() ? parsed.as_string()->get() : formatted(parsed);
  }
  return node;
}

}  // namespace

Node parse_file(const std::filesystem::path& file) {
  const std::string text = read_text(file);
  try {
    return to_node(toml::parse(text), file.string());
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format(
        "{}: not valid TOML at column {}: {}. A line reads key = value, with quotes round words "
        "and quantities: spacing = \"50 nm\"",
        origin_of(file.string(), error.source()), error.source().begin.column,
        error.description()));
  }
}

std::optional<Node> parse_value(std::string_view text) {
  try {
    const toml::table line = toml::parse(fmt::format("value = {}", text));
    if (line.size() != 1) return std::nullopt;
    return to_node(line.at("value"), "");
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

std::string to_toml(const Node& node) {
  if (node.is<std::string>()) return formatted(toml::value(node.text()));
  if (node.is<std::int64_t>()) return std::to_string(node.integer());
  // The fewest digits that read back the same; adding zero takes the sign off -0.
  if (node.is<double>()) return fmt::format("{}", std::get<double>(node.value) + 0.0);
  if (node.is<bool>()) return fmt::format("{}", std::get<bool>(node.value));
  std::string parts;
  for (const Node& child : node.children) {
    if (!parts.empty()) parts += ", ";
    if (node.is<Node::Table>()) parts += child.name + " = ";
    parts += to_toml(child);
  }
  return node.is<Node::Table>() ? fmt::format("{{{}}}", parts) : fmt::format("[{}]", parts);
}

}  // namespace maxton::io
