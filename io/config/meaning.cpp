#include "io/config/meaning.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/config/schema.hpp"
#include "io/config/toml_syntax.hpp"

namespace maxton::io {

std::string meaning_of(const Node& value) {
  const Key& key = *value.key;
  if (key.count == Count::one_or_three && value.is<Node::List>()) {
    std::string first = meaning_of(value.children.front());
    if (std::ranges::count(value.children, first, meaning_of) == 3) return first;
  }
  // An interval that is a whole number counts steps, and a whole number may not fit a double.
  if (key.kind == Kind::interval && !value.is<std::int64_t>()) {
    return fmt::format("{}s", value.number);
  }
  if ((key.kind != Kind::number && key.kind != Kind::unit) || value.is_choice()) {
    return to_toml(value);
  }
  std::string numbers;
  for (const Node& entry : value.values()) {
    numbers += entry.is<Node::List>() ? fmt::format("[{}]", meaning_of(entry))
                                      : fmt::format("{} ", entry.number + 0.0);
  }
  return numbers;
}

}  // namespace maxton::io
