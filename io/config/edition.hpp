#pragma once

// A run keeps the defaults that it began with, and its fingerprint shows which those are. A key
// that is at its default does not count in a fingerprint, so new keys need no new edition. A
// default that changes what a config computes does.

#include <cstdint>
#include <string>
#include <string_view>

namespace maxton::io {

struct Node;

enum class Edition : std::uint8_t {
  /// Maxton 0.1: uniform grids and diagonal averaging.
  first,
  current,
};

/// What the current edition's fingerprints start with. The first one's are bare digits.
inline constexpr std::string_view kEditionMark = "2-";

Edition edition_of(std::string_view fingerprint);

/// Gives the edition's values to those keys, left out of a config as it was read, whose defaults
/// have changed since.
void restore_defaults(Node& root, Edition edition);

/// Where a key comes among its neighbours in the text that a fingerprint digests. Names break ties.
std::size_t place_of(const Node& node, const Node& table, Edition edition);

/// A value's part in that text; empty if it has none.
std::string counted_meaning(const Node& value, const Node& table, Edition edition);

}  // namespace maxton::io
