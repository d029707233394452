#pragma once

#include <array>

namespace maxton {

using Vec3 = std::array<double, 3>;
using Index3 = std::array<int, 3>;

inline constexpr std::array<char, 3> kAxisNames = {'x', 'y', 'z'};

}  // namespace maxton
