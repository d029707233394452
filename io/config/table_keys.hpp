#pragma once

#include <string_view>

#include "io/config/node.hpp"
#include "io/config/schema.hpp"

namespace maxton::io {

/// Makes one table hold just the keys that `rules` gives it, in their order, with defaults filled
/// in and each child bound to its Key. Throws InputError for a key that is unknown, misplaced,
/// missing or in conflict.
void settle_keys(Node& table, const Key& rules);

/// Gives a child its dotted path and its Key.
void attach(Node& child, const Node& parent, std::string_view label, const Key* key);

/// Throws InputError, saying what the node's key takes instead.
[[noreturn]] void reject_value(const Node& node);

/// Throws InputError unless the node is one of its key's choices.
void check_choice(const Node& node);

}  // namespace maxton::io
