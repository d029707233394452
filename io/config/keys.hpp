#pragma once

// The pieces that schema() is put together from.

#include <string_view>
#include <vector>

#include "io/config/schema.hpp"

namespace maxton::io {

inline constexpr double kMostSteps = 1e12;

std::vector<Key> fdtd_keys();
std::vector<Key> nbody_keys();
/// Both solvers have it, each with a default of its own.
Key precision_key(std::string_view fallback, std::string_view help);

Key center_key(std::string_view help);

}  // namespace maxton::io
