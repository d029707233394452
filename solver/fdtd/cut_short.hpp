#pragma once

// The summary line of spectra that a fixed length has cut short.

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <string_view>

#include "solver/core/results.hpp"

namespace maxton::fdtd {

inline constexpr std::string_view kCutShort = "warning: the spectra had not settled";

inline void mark_cut_short(std::span<Table> spectra, std::string_view detail) {
  for (Table& table : spectra) {
    table.summary.push_back(fmt::format(
        "{}: {} ({}), and may be far off; raise time.steps or time.duration, or leave them out",
        table.group.substr(table.group.rfind('/') + 1), kCutShort, detail));
  }
}

inline bool is_cut_short(const Table& table) {
  return std::ranges::any_of(table.summary,
                             [](const std::string& line) { return line.contains(kCutShort); });
}

}  // namespace maxton::fdtd
