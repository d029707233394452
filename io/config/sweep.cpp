#include "io/config/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/config/resolved.hpp"
#include "io/config/toml_syntax.hpp"

namespace maxton::io {
namespace {

constexpr std::string_view kTable = "sweep";
constexpr std::string_view kPrefix = "sweep.";

[[noreturn]] void fail(const Override& axis, std::string_view problem) {
  throw InputError(fmt::format("{}: {}", axis.label, problem));
}

/// Whether a value of this layer is left, and not just the tables that were added to hold it.
bool has_value_of(int layer, const Node& node) {
  if (node.children.empty()) return node.layer == layer;
  return std::ranges::any_of(node.children,
                             [&](const Node& child) { return has_value_of(layer, child); });
}

}  // namespace

Sweep::Sweep(std::filesystem::path file, const std::vector<std::string>& overrides, Edition edition)
    : file_(std::move(file)), edition_(edition), root_(parse_file(file_)) {
  if (const Node* table = root_.find(kTable)) replace_axes(*table);
  std::erase_if(root_.children, [](const Node& child) { return child.name == kTable; });
  for (const std::string& assignment : overrides) {
    Override change = read_override(assignment);
    if (change.key == kTable) {
      replace_axes(change.value);
    } else if (change.key.starts_with(kPrefix)) {
      change_axis(change);
    } else {
      overrides_.push_back(std::move(change));
    }
  }
  count_points();
}

void Sweep::add_axes(const std::string& key, const Node& node, const std::string& origin) {
  const std::string& where = node.origin.empty() ? origin : node.origin;
  if (node.is<Node::Table>() && !node.children.empty()) {
    for (const Node& child : node.children) add_axes(key + '.' + child.name, child, where);
    return;
  }
  Override axis{.key = key, .value = node, .label = fmt::format("{}: {}{}", where, kPrefix, key)};
  if (!node.is<Node::List>() || node.children.empty()) {
    fail(axis, fmt::format("is {}, but must be a list of one value or more, such as [0.8, 0.9]",
                           to_toml(node)));
  }
  for (Node& value : axis.value.children) {
    if (value.origin.empty()) value.origin = where;
  }
  axes_.push_back(std::move(axis));
}

void Sweep::replace_axes(const Node& table) {
  if (!table.is<Node::Table>()) {
    throw InputError(fmt::format(
        "{}: sweep: must be a table headed [sweep], of lines such as \"grid.spacing\" = [0.1, 0.2]",
        table.origin));
  }
  axes_.clear();
  for (const Node& child : table.children) add_axes(child.name, child, table.origin);
  // TOML's tables have no order of their own.
  std::ranges::sort(axes_, {}, [](const Override& axis) { return axis.value.position; });
}

void Sweep::change_axis(const Override& change) {
  std::string key = change.key.substr(kPrefix.size());
  std::erase(key, '"');
  add_axes(key, change.value, change.label);
  const auto first = std::ranges::find(axes_, axes_.back().key, &Override::key);
  if (first == axes_.end() - 1) return;
  *first = axes_.back();
  axes_.pop_back();
}

void Sweep::count_points() {
  for (const Override& axis : axes_) {
    size_ *= axis.value.children.size();
    if (size_ <= kMostSweepPoints) continue;
    fail(axis, fmt::format("takes the sweep past its limit of {} points; give fewer values, or "
                           "split it into several sweeps",
                           kMostSweepPoints));
  }
}

std::vector<std::string> Sweep::keys() const {
  std::vector<std::string> keys;
  keys.reserve(axes_.size());
  for (const Override& axis : axes_) keys.push_back(axis.key);
  return keys;
}

std::vector<Node> Sweep::values(std::size_t point) const {
  std::vector<Node> values;
  std::size_t stride = size_;
  for (const Override& axis : axes_) {
    const std::vector<Node>& choices = axis.value.children;
    stride /= choices.size();
    values.push_back(choices[point / stride % choices.size()]);
  }
  return values;
}

std::string Sweep::describe(std::size_t point) const {
  const std::vector<Node> chosen = values(point);
  std::string text;
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    text += fmt::format("{}{} = {}", i == 0 ? "" : ", ", axes_[i].key, to_toml(chosen[i]));
  }
  return text;
}

Config Sweep::load(std::size_t point) const {
  Node root = root_;
  const std::vector<Node> chosen = values(point);
  int layer = 0;
  for (const Override& axis : axes_) {
    apply({.key = axis.key, .value = chosen[layer], .label = axis.label}, layer + 1, root);
    ++layer;
  }
  for (const Override& change : overrides_) apply(change, ++layer, root);
  Config config = resolve(root, file_, edition_);

  // Otherwise the index would list values that no run had.
  for (layer = 0; layer < std::ssize(axes_); ++layer) {
    if (has_value_of(layer + 1, root)) continue;
    fail(axes_[layer], fmt::format("is replaced by a --set or by a later key of the sweep; drop "
                                   "one of them, or change its values with --set '{}{}=[...]'",
                                   kPrefix, axes_[layer].key));
  }
  return config;
}

}  // namespace maxton::io
