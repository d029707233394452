#include "io/config/structure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "io/config/schema.hpp"
#include "io/config/table_keys.hpp"
#include "io/config/toml_syntax.hpp"

namespace maxton::io {
namespace {

namespace fs = std::filesystem;

/// Leaves room in a file name for a frame number and an extension.
constexpr std::size_t kLongestName = 200;

void check_name(const Node& node, std::string_view name) {
  const auto allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '-'; };
  if (!name.empty() && name.size() <= kLongestName && std::ranges::all_of(name, allowed)) return;
  node.fail(fmt::format("\"{}\" is not a valid name; use 1 to {} letters, digits, _ or -", name,
                        kLongestName));
}

void check_names_differ(const Node& list) {
  std::map<std::string, const Node*> taken;
  for (const Node& entry : list.children) {
    const Node* name = entry.find("name");
    if (name == nullptr) continue;
    const bool names_files = name->key->kind == Kind::output_name;
    const auto [slot, added] =
        taken.emplace(names_files ? lower_case(name->text()) : name->text(), name);
    if (added) continue;
    const Node& first = *slot->second;
    name->fail(fmt::format(
        "{} is already taken at {}{}; choose another name", to_toml(first), first.origin,
        first.text() == name->text() ? "" : ", and file systems may ignore letter case"));
  }
}

void anchor_path(Node& node, const fs::path& folder) {
  const fs::path file = folder / node.text();
  const bool is_readable = !why_unreadable(file);
  node.value = (is_readable ? canonical(file) : file).string();
  // A material needs its file only once it is used.
  if (!is_readable && !node.path.starts_with("materials.")) require_readable(node);
}

/// Numbers wait for convert_numbers().
void complete_value(Node& node, const fs::path& folder) {
  if (node.is<Node::Table>() || node.is<Node::List>()) reject_value(node);
  const Kind kind = node.key->kind;
  if (node.key->is_numeric()) return;
  if (kind == Kind::boolean ? !node.is<bool>() : !node.is<std::string>()) reject_value(node);
  if (kind == Kind::text && has_control_characters(node.text())) reject_value(node);
  if (kind == Kind::choice) check_choice(node);
  if (kind == Kind::name || kind == Kind::output_name) check_name(node, node.text());
  if (kind == Kind::file) anchor_path(node, folder);
}

bool has_right_count(const Node& node) {
  const Count count = node.key->count;
  if (!node.is<Node::List>()) {
    return count != Count::two && count != Count::three && !node.key->holds_points();
  }
  const std::size_t size = node.children.size();
  switch (count) {
    case Count::one:
      return false;
    case Count::one_or_two:
      return size == 1 || size == 2;
    case Count::two:
      return size == 2;
    case Count::one_or_three:
    case Count::three:
      return size == 3;
    case Count::up_to_three:
      return size <= 3;
    case Count::any:
      return true;
    default:
      return size > 0;
  }
}

void bind_entries(Node& list) {
  for (std::size_t i = 0; i < list.children.size(); ++i) {
    attach(list.children[i], list, std::to_string(i), list.key);
  }
}

void complete_point(Node& point, const fs::path& folder) {
  const Count count = point.key->count;
  const std::size_t size = point.is<Node::List>() ? point.children.size() : 0;
  if ((size != 2 || count == Count::triples) && (size != 3 || count == Count::pairs)) {
    point.fail(fmt::format("is {}, but the key takes {}", to_toml(point), describe(*point.key)));
  }
  bind_entries(point);
  for (Node& entry : point.children) complete_value(entry, folder);
}

void complete_values(Node& node, const fs::path& folder) {
  if (node.key->is_numeric() && node.is_choice()) return;
  if (!has_right_count(node)) reject_value(node);
  if (!node.is<Node::List>()) complete_value(node, folder);
  bind_entries(node);
  const auto complete_entry = node.key->holds_points() ? complete_point : complete_value;
  for (Node& entry : node.children) complete_entry(entry, folder);
}

void complete_table(Node& table, const fs::path& folder);

void complete_named_tables(Node& tables, const fs::path& folder) {
  if (!tables.is<Node::Table>()) reject_value(tables);
  std::ranges::sort(tables.children, {}, &Node::name);
  for (Node& table : tables.children) {
    attach(table, tables, table.name, tables.key);
    check_name(table, table.name);
    complete_table(table, folder);
  }
}

void complete_table_list(Node& list, const fs::path& folder) {
  if (!list.is<Node::List>() || (list.key->required && list.children.empty())) reject_value(list);
  bind_entries(list);
  for (Node& table : list.children) complete_table(table, folder);
  check_names_differ(list);
}

void complete_table(Node& table, const fs::path& folder) {
  if (!table.is<Node::Table>()) reject_value(table);
  settle_keys(table, *table.key);
  for (Node& child : table.children) {
    switch (child.key->kind) {
      case Kind::table:
        complete_table(child, folder);
        break;
      case Kind::named_tables:
        complete_named_tables(child, folder);
        break;
      case Kind::table_list:
        complete_table_list(child, folder);
        break;
      default:
        complete_values(child, folder);
    }
  }
}

}  // namespace

void require_readable(const Node& file) {
  if (const auto problem = why_unreadable(file.text())) {
    file.fail(fmt::format("{} {} (paths are relative to the config)", file.text(), *problem));
  }
}

void complete(Node& root, const Key& rules, const fs::path& folder) {
  root.key = &rules;
  complete_table(root, folder);
}

}  // namespace maxton::io
