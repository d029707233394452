#include "io/config/resolved.hpp"

#include <fmt/core.h>

#include <boost/crc.hpp>
#include <fstream>
#include <functional>
#include <vector>

#include "io/config/scenes.hpp"
#include "io/config/schema.hpp"
#include "io/config/structure.hpp"
#include "io/config/toml_syntax.hpp"

namespace maxton::io {
namespace {

namespace fs = std::filesystem;

using Checksum = boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~0ULL, ~0ULL, true, true>;
/// The checksum of each data file.
using Checksums = std::map<fs::path, std::string>;

constexpr std::string_view kFingerprintLabel = "# fingerprint ";

std::string digits_of(const Checksum& sum) { return fmt::format("{:016x}", sum.checksum()); }

std::string checksum_of(const fs::path& file) {
  Checksum sum;
  std::vector<char> block(std::size_t{1} << 16);
  for (std::ifstream in(file, std::ios::binary); in;) {
    in.read(block.data(), std::ssize(block));
    sum.process_bytes(block.data(), in.gcount());
  }
  return digits_of(sum);
}

void collect_files(const Node& node, Checksums& files) {
  if (node.key->kind == Kind::file && !files.contains(node.text())) {
    files.emplace(node.text(), checksum_of(node.text()));
  }
  for (const Node& child : node.children) collect_files(child, files);
}

/// Writes the config out as TOML, leaving the spelling of each value to a function.
class Writer {
 public:
  using Spelling = std::function<std::string(const Node&)>;

  Writer(const Node& root, Spelling spell) : spell_(std::move(spell)) { write_table(root, ""); }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  /// `path` is as headers give it, without the places in lists.
  void write_table(const Node& table, const std::string& path) {
    std::string lines;
    for (const Node& child : table.children) {
      const std::string value = child.key->holds_tables() ? "" : spell_(child);
      if (!value.empty()) lines += fmt::format("{} = {}\n", child.name, value);
    }
    if (table.key->kind == Kind::table_list) {
      text_ += fmt::format("\n[[{}]]\n", path);
    } else if (!path.empty() && (!lines.empty() || table.key->kind == Kind::named_tables)) {
      text_ += fmt::format("\n[{}]\n", path);
    }
    text_ += lines;
    for (const Node& child : table.children) {
      if (!child.key->holds_tables()) continue;
      write_tables(child, path.empty() ? child.name : path + '.' + child.name);
    }
  }

  void write_tables(const Node& node, const std::string& path) {
    if (node.key->kind == Kind::table) {
      write_table(node, path);
      return;
    }
    for (const Node& entry : node.children) {
      write_table(entry, node.is<Node::List>() ? path : path + '.' + entry.name);
    }
  }

  Spelling spell_;
  std::string text_;
};

/// The same text however the value is written: 0.1 and "100 nm", or 2 and [2, 2, 2].
std::string meaning_of(const Node& node) {
  const Key& key = *node.key;
  // An interval that is a whole number counts steps, and a whole number may not fit a double.
  if (key.kind == Kind::interval && !node.is<std::int64_t>())
    return fmt::format("{}s", node.number);
  if ((key.kind != Kind::number && key.kind != Kind::unit) || node.is_choice())
    return to_toml(node);
  std::string numbers;
  for (const Node& value : node.values()) {
    numbers += value.is<Node::List>() ? fmt::format("[{}]", meaning_of(value))
                                      : fmt::format("{} ", value.number + 0.0);
  }
  const bool stands_for_three = key.count == Count::one_or_three && !node.is<Node::List>();
  return stands_for_three ? numbers + numbers + numbers : numbers;
}

std::string quoted(const fs::path& path) { return to_toml({.value = path.string()}); }

/// Wall times decide when a run is saved, not what it computes.
bool shapes_results(const Node& node) { return node.key->kind != Kind::wall_time; }

std::string meaning_of(const Node& root, const Checksums& files) {
  const Writer meaning(root, [&](const Node& node) {
    if (node.key->kind == Kind::file) return files.at(node.text());
    return shapes_results(node) ? meaning_of(node) : "";
  });
  return meaning.text();
}

std::string resolved_text(const Node& root, const Checksums& files) {
  const Writer writer(root, [&](const Node& node) {
    if (node.key->kind != Kind::file) return to_toml(node);
    const fs::path file = node.text();
    return fmt::format("{}  # crc64 {}", quoted(file.filename()), files.at(file));
  });
  return fingerprint_line(meaning_of(root, files)) + writer.text();
}

PortableConfig portable_copy(const Node& root, const Checksums& files) {
  PortableConfig copy;
  const Writer writer(root, [&](const Node& node) {
    if (node.key->kind != Kind::file) return to_toml(node);
    // A folder for each checksum keeps apart files that share a name.
    const fs::path file = node.text();
    const fs::path place = fs::path(kDataFolder) / files.at(file) / file.filename();
    copy.data.emplace(place, file);
    return quoted(place);
  });
  copy.text = writer.text();
  return copy;
}

void collect_origins(const Node& node, std::map<std::string, std::string>& origins) {
  origins.emplace(node.path, node.origin);
  // The entries of a default list were never written.
  for (const Node& child : node.children) {
    if (!child.origin.empty()) collect_origins(child, origins);
  }
}

}  // namespace

Config resolve(Node& root, const fs::path& file) {
  complete(root, schema(), file.parent_path());
  Config config;
  if (root["solver"].text() == "fdtd") {
    config.scene = build_fdtd_scene(root);
  } else {
    config.scene = build_nbody_scene(root);
  }
  config.checkpoint_seconds = root["checkpoint"]["every"].number;
  collect_origins(root, config.origins);

  Checksums files;
  collect_files(root, files);
  config.inputs = {file};
  for (const auto& [data, checksum] : files) config.inputs.push_back(data);
  config.resolved = resolved_text(root, files);
  config.portable = portable_copy(root, files);
  return config;
}

std::string fingerprint_line(std::string_view meaning) {
  Checksum sum;
  sum.process_bytes(meaning.data(), meaning.size());
  return fmt::format("{}{}\n", kFingerprintLabel, digits_of(sum));
}

std::string_view fingerprint_of(std::string_view resolved) {
  if (!resolved.starts_with(kFingerprintLabel)) return resolved;
  return resolved.substr(0, resolved.find('\n')).substr(kFingerprintLabel.size());
}

}  // namespace maxton::io
