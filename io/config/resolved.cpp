#include "io/config/resolved.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/crc.hpp>
#include <fstream>
#include <vector>

#include "io/config/scenes.hpp"
#include "io/config/schema.hpp"
#include "io/config/structure.hpp"
#include "io/config/text.hpp"
#include "io/config/toml_syntax.hpp"
#include "io/config/writer.hpp"

namespace maxton::io {
namespace {

namespace fs = std::filesystem;

using Checksum = boost::crc_optimal<64, 0x42F0E1EBA9EA3693, ~0ULL, ~0ULL, true, true>;
/// The checksum of each data file.
using Checksums = std::map<fs::path, std::string>;

constexpr std::string_view kFingerprintLabel = "# fingerprint ";
/// Stands for the checksum of a file that cannot be read, which only an unused material may name.
constexpr std::string_view kAbsent = "absent";

std::string digits_of(const Checksum& sum) { return fmt::format("{:016x}", sum.checksum()); }

std::string checksum_of(const fs::path& file) {
  if (why_unreadable(file)) return std::string(kAbsent);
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

std::string quoted(const fs::path& path) { return to_toml({.value = path.string()}); }

/// Wall times decide when a run is saved, not what it computes.
bool shapes_results(const Node& node) { return node.key->kind != Kind::wall_time; }

void put_in_order(Node& node, Edition edition) {
  if (node.is<Node::Table>()) {
    std::ranges::sort(node.children, {}, [&](const Node& child) {
      return std::pair(place_of(child, node, edition), std::string_view(child.name));
    });
  }
  for (Node& child : node.children) put_in_order(child, edition);
}

/// All that makes this run what it is.
std::string meaning_of(Node root, const Checksums& files, Edition edition) {
  put_in_order(root, edition);
  return write_config(root, [&](const Node& node, const Node& table) {
    if (node.key->kind == Kind::file) return files.at(node.text());
    return shapes_results(node) ? counted_meaning(node, table, edition) : "";
  });
}

std::string resolved_text(const Node& root, const Checksums& files) {
  return write_config(root, [&](const Node& node, const Node& /*table*/) {
    if (node.key->kind != Kind::file) return to_toml(node);
    const fs::path file = node.text();
    return fmt::format("{}  # crc64 {}", quoted(file.filename()), files.at(file));
  });
}

PortableConfig portable_copy(const Node& root, const Checksums& files) {
  PortableConfig copy;
  copy.text = write_config(root, [&](const Node& node, const Node& /*table*/) {
    if (node.key->kind != Kind::file) return to_toml(node);
    // A folder for each checksum keeps apart files that share a name.
    const fs::path file = node.text();
    const fs::path place = fs::path(kDataFolder) / files.at(file) / file.filename();
    if (files.at(file) != kAbsent) copy.data.emplace(place, file);
    return quoted(place);
  });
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

Config resolve(Node& root, const fs::path& file, Edition edition) {
  restore_defaults(root, edition);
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
  for (const auto& [data, checksum] : files) {
    if (checksum != kAbsent) config.inputs.push_back(data);
  }
  config.resolved =
      fingerprint_line(meaning_of(root, files, edition), edition) + resolved_text(root, files);
  config.portable = portable_copy(root, files);
  return config;
}

std::string fingerprint_line(std::string_view meaning, Edition edition) {
  Checksum sum;
  sum.process_bytes(meaning.data(), meaning.size());
  return fmt::format("{}{}{}\n", kFingerprintLabel, edition == Edition::current ? kEditionMark : "",
                     digits_of(sum));
}

std::string_view fingerprint_of(std::string_view resolved) {
  if (!resolved.starts_with(kFingerprintLabel)) return resolved;
  return resolved.substr(0, resolved.find('\n')).substr(kFingerprintLabel.size());
}

}  // namespace maxton::io
