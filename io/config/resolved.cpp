#include "io/config/resolved.hpp"

#include <fmt/core.h>

#include <boost/crc.hpp>
#include <fstream>
#include <vector>

#include "io/config/schema.hpp"
#include "io/config/toml_syntax.hpp"

namespace maxton::io {
namespace {

std::uint32_t checksum_of(const std::string& file) {
  boost::crc_32_type crc;
  std::vector<char> block(std::size_t{1} << 16);
  for (std::ifstream in(file, std::ios::binary); in;) {
    in.read(block.data(), std::ssize(block));
    crc.process_bytes(block.data(), in.gcount());
  }
  return crc.checksum();
}

std::string line_of(const Node& node) {
  const std::string line = fmt::format("{} = {}", node.name, to_toml(node));
  if (node.key->kind != Kind::file) return line + "\n";
  return fmt::format("{}  # crc32 {:08x}\n", line, checksum_of(node.text()));
}

void write_table(const Node& table, const std::string& header, std::string& text) {
  if (table.children.empty() && table.key->kind == Kind::table) return;
  text += header;
  for (const Node& child : table.children) {
    if (!child.key->holds_tables()) text += line_of(child);
  }
  for (const Node& child : table.children) {
    if (child.key->kind == Kind::table) {
      write_table(child, fmt::format("\n[{}]\n", child.path), text);
    } else if (child.key->holds_tables()) {
      for (const Node& entry : child.children) {
        write_table(entry,
                    child.is<Node::List>() ? fmt::format("\n[[{}]]\n", child.path)
                                           : fmt::format("\n[{}]\n", entry.path),
                    text);
      }
    }
  }
}

}  // namespace

std::string resolved_text(const Node& root) {
  std::string text;
  write_table(root, "", text);
  return text;
}

}  // namespace maxton::io
