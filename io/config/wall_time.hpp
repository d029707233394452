#pragma once

#include <optional>
#include <string_view>

namespace maxton::io {

/// For messages about a wall time that cannot be read.
inline constexpr std::string_view kWallTimeForms =
    "a wall time above 0, such as \"90 s\", \"15 min\", \"1h30m\" or \"04:00:00\"";

/// In seconds: "2h", "0.5 s", "1h30m", or Slurm's M, M:S, H:M:S, D-H, D-H:M and D-H:M:S. Nothing
/// if the text is none of these, or the time is not above zero.
std::optional<double> parse_wall_time(std::string_view text);

}  // namespace maxton::io
