#pragma once

#include <string>

#include "io/config/node.hpp"

namespace maxton::io {

/// A converted value, in the same text however it is written: 0.1 and "100 nm", or 2 and [2, 2, 2].
std::string meaning_of(const Node& value);

}  // namespace maxton::io
