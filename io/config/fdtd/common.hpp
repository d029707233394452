#pragma once

// What the parts of an FDTD config share.

#include "io/config/keys.hpp"
#include "io/config/node.hpp"

namespace maxton::io {

inline constexpr Range kExtent{.low = 0, .includes_infinity = true};

inline Key position_key(Words types) {
  return {.name = "position",
          .dimension = Dimension::length,
          .count = Count::three,
          .required = true,
          .only_if = {"type", std::move(types)},
          .help = "A point inside the region."};
}

inline Key optional_name() {
  return {.name = "name", .kind = Kind::name, .help = "Lets `--set` find it by name."};
}

/// From "z" or "Ez".
inline int axis_of(const Node& word) { return word.text().back() - 'x'; }

inline std::optional<Vec3> optional_vec3(const Node* node) {
  return node != nullptr ? std::optional(node->vec3()) : std::nullopt;
}

}  // namespace maxton::io
