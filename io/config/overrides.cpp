#include "io/config/overrides.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/config/config.hpp"
#include "io/config/text.hpp"
#include "io/config/toml_syntax.hpp"

namespace maxton::io {
namespace {

/// A shell eats quotes, so what is not TOML is a string, or a list of strings.
Node read_value(std::string_view text) {
  if (auto value = parse_value(text)) return *std::move(value);
  if (!text.starts_with('[') || !text.ends_with(']')) return {.value = std::string(text)};
  Node list{.value = Node::List{}};
  for (const std::string_view item : split(text.substr(1, text.size() - 2), ',')) {
    list.children.push_back(parse_value(item).value_or(Node{.value = std::string(item)}));
  }
  return list;
}

constexpr std::string_view kHowToSet =
    "write KEY=VALUE with a dotted key, such as grid.spacing=\"20 nm\"";

class Setter {
 public:
  Setter(const Override& change, int layer) : change_(change), layer_(layer) {}

  void apply(Node& root) const {
    const Words path = split(change_.key, '.');
    if (std::ranges::count(path, "") > 0) fail(kHowToSet);
    Node* node = &root;
    for (const std::string_view part : path) node = &step_into(*node, part);
    Node value = change_.value;
    value.name = node->name;
    stamp(value);
    *node = std::move(value);
  }

 private:
  Node& step_into(Node& parent, std::string_view part) const {
    const bool just_added = parent.layer == layer_;
    if (just_added && part == "0") parent.value = Node::List{};
    if (parent.is<Node::List>()) return entry_of(parent, part);
    if (!parent.is<Node::Table>()) {
      fail(fmt::format("{} is one value, with no part {}; set all of it", parent.name, part));
    }
    Node* child = parent.find(part);
    return child != nullptr ? *child : add(parent, part);
  }

  Node& entry_of(Node& list, std::string_view part) const {
    Words names;
    for (Node& entry : list.children) {
      const Node* name = entry.find("name");
      if (name == nullptr || !name->is<std::string>()) continue;
      if (name->text() == part) return entry;
      names.emplace_back(name->text());
    }
    const std::size_t size = list.children.size();
    const auto index = parse_all<std::size_t>(part);
    if (index && *index <= size) {
      return *index < size ? list.children[*index] : add(list, "");
    }
    fail(fmt::format("{} has no entry {}; {}", list.name, part,
                     names.empty() || index ? fmt::format("it has {}, counted from 0", size)
                                            : suggest(part, names)));
  }

  Node& add(Node& parent, std::string_view name) const {
    Node& child = parent.children.emplace_back(Node{.name = std::string(name)});
    stamp(child);
    return child;
  }

  void stamp(Node& node) const {
    node.origin = change_.value.origin;
    node.layer = layer_;
    for (Node& child : node.children) stamp(child);
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError(fmt::format("{}: {}", change_.label, problem));
  }

  const Override& change_;
  int layer_;
};

}  // namespace

Override read_override(std::string_view assignment) {
  const std::string origin = fmt::format("--set {}", assignment);
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) throw InputError(fmt::format("{}: {}", origin, kHowToSet));
  Override change{.key = std::string(trim(assignment.substr(0, equals))),
                  .value = read_value(trim(assignment.substr(equals + 1))),
                  .label = origin};
  change.value.origin = origin;
  return change;
}

void apply(const Override& change, int layer, Node& root) { Setter(change, layer).apply(root); }

}  // namespace maxton::io
