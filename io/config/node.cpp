#include "io/config/node.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "io/config/config.hpp"
#include "io/config/schema.hpp"

namespace maxton::io {
namespace {

auto* find_named(auto& nodes, std::string_view name) {
  const auto found = std::ranges::find(nodes, name, &Node::name);
  return found == nodes.end() ? nullptr : &*found;
}

}  // namespace

std::span<const Node> Node::values() const { return is<List>() ? children : std::span(this, 1); }

Vec3 Node::vec3() const {
  if (!is<List>()) return {number, number, number};
  return {children[0].number, children[1].number, children.size() > 2 ? children[2].number : 0};
}

std::vector<double> Node::numbers() const {
  std::vector<double> all(values().size());
  std::ranges::transform(values(), all.begin(), &Node::number);
  return all;
}

std::vector<Vec3> Node::points() const {
  std::vector<Vec3> all(children.size());
  std::ranges::transform(children, all.begin(), &Node::vec3);
  return all;
}

bool Node::is_choice() const {
  return !name.empty() && is<std::string>() && std::ranges::count(key->choices, text()) > 0;
}

const Node* Node::find(std::string_view child) const { return find_named(children, child); }

Node* Node::find(std::string_view child) { return find_named(children, child); }

const Node& Node::operator[](std::string_view child) const {
  if (const Node* found = find(child)) return *found;
  throw std::logic_error(fmt::format("the schema does not guarantee {} in {}", child, path));
}

std::optional<double> Node::optional_number(std::string_view child) const {
  const Node* found = find(child);
  return found != nullptr ? std::optional(found->number) : std::nullopt;
}

void Node::fail(std::string_view problem) const {
  throw InputError(fmt::format("{}: {}: {}", origin, path, problem));
}

}  // namespace maxton::io
