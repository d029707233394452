#include "io/config/writer.hpp"

#include <fmt/core.h>

#include "io/config/schema.hpp"

namespace maxton::io {
namespace {

std::string tables_of(const Node& node, const std::string& path, const Spelling& spell);

/// `path` is as headers give it, without the places in lists.
std::string table_of(const Node& table, const std::string& path, const Spelling& spell) {
  std::string text;
  for (const Node& child : table.children) {
    const std::string value = child.key->holds_tables() ? "" : spell(child, table);
    if (!value.empty()) text += fmt::format("{} = {}\n", child.name, value);
  }
  if (table.key->kind == Kind::table_list) {
    text.insert(0, fmt::format("\n[[{}]]\n", path));
  } else if (!path.empty() && (!text.empty() || table.key->kind == Kind::named_tables)) {
    text.insert(0, fmt::format("\n[{}]\n", path));
  }
  for (const Node& child : table.children) {
    if (!child.key->holds_tables()) continue;
    text += tables_of(child, path.empty() ? child.name : path + '.' + child.name, spell);
  }
  return text;
}

std::string tables_of(const Node& node, const std::string& path, const Spelling& spell) {
  if (node.key->kind == Kind::table) return table_of(node, path, spell);
  std::string text;
  for (const Node& entry : node.children) {
    text += table_of(entry, node.is<Node::List>() ? path : path + '.' + entry.name, spell);
  }
  return text;
}

}  // namespace

std::string write_config(const Node& root, const Spelling& spell) {
  return table_of(root, "", spell);
}

}  // namespace maxton::io
