#include "io/config/edition.hpp"

#include <algorithm>
#include <array>

#include "io/config/meaning.hpp"
#include "io/config/schema.hpp"
#include "io/config/toml_syntax.hpp"

namespace maxton::io {
namespace {

struct TableKeys {
  std::string_view table;
  std::string_view keys;
};

/// The first edition's keys, in order. Its fingerprints count them all, defaults too.
constexpr auto kFirstKeys = std::to_array<TableKeys>({
    {"",
     "solver units precision length_unit grid boundary spectrum bodies gravity time output "
     "materials objects sources monitors"},
    {"grid", "size center spacing background"},
    {"boundary", "all x y z x_min x_max y_min y_max z_min z_max pml_cells"},
    {"spectrum", "wavelength frequency points"},
    {"time", "steps duration tolerance max_duration integrator step"},
    {"materials", "permittivity index conductivity"},
    {"objects", "name shape material center size radius length axis"},
    {"sources", "name type position component amplitude phase"},
    {"monitors", "name type position every center size fields stride"},
    {"bodies", "file model velocity_unit count mass radius seed position velocity"},
    {"gravity", "softening"},
    {"output", "every"},
});

struct OldDefault {
  std::string_view key;
  std::string_view value;
  /// A key that leaves it no meaning.
  std::string_view unless{};
};

/// How the first edition behaved, in today's keys of [grid].
constexpr auto kFirstDefaults =
    std::to_array<OldDefault>({{"averaging", "diagonal"}, {"layout", "uniform", "spacing"}});

constexpr std::size_t kUnknown = std::string_view::npos;

}  // namespace

Edition edition_of(std::string_view fingerprint) {
  const bool is_bare = !fingerprint.empty() && !fingerprint.contains('-');
  return is_bare ? Edition::first : Edition::current;
}

void restore_defaults(Node& root, Edition edition) {
  Node* grid = root.find("grid");
  if (edition == Edition::current || grid == nullptr || !grid->is<Node::Table>()) return;
  for (const auto& [key, value, unless] : kFirstDefaults) {
    if (grid->find(key) != nullptr || grid->find(unless) != nullptr) continue;
    grid->children.push_back(
        {.name = std::string(key), .value = std::string(value), .origin = grid->origin});
  }
}

std::size_t place_of(const Node& node, const Node& table, Edition edition) {
  const auto* known = std::ranges::find(kFirstKeys, table.key->name, &TableKeys::table);
  if (edition == Edition::current || known == kFirstKeys.end()) return kUnknown;
  const Words keys = split(known->keys, ' ');
  const auto found = std::ranges::find(keys, node.name);
  return found == keys.end() ? kUnknown : found - keys.begin();
}

std::string counted_meaning(const Node& value, const Node& table, Edition edition) {
  std::string meaning = meaning_of(value);
  if (place_of(value, table, edition) != kUnknown) {
    // The first edition spelled these two out.
    if (value.name == "stride") return to_toml(value);
    const bool is_one_spacing = value.name == "spacing" && std::ranges::count(meaning, ' ') == 1;
    return is_one_spacing ? meaning + meaning + meaning : meaning;
  }
  const auto* old = std::ranges::find(kFirstDefaults, value.name, &OldDefault::key);
  const bool has_changed =
      edition == Edition::first && table.name == "grid" && old != kFirstDefaults.end();
  return (has_changed ? value.text() == old->value : value.is_default) ? "" : meaning;
}

}  // namespace maxton::io
