#pragma once

#include <string>

namespace maxton::io {

/// The units and every key, in Markdown: the generated part of docs/config.md.
std::string key_reference();

}  // namespace maxton::io
