#pragma once

// Numbers, as people read them.

#include <cstdint>
#include <string>
#include <string_view>

namespace maxton::app {

/// "16,777,216"
std::string count_text(std::int64_t count);
/// "1.25 GB"
std::string bytes_text(double bytes);
/// "310 M cells/s"
std::string rate_text(double per_second, std::string_view what);
/// "0.42 s", "3 min 20 s", "2 h 5 min"
std::string duration_text(double seconds);

}  // namespace maxton::app
