#pragma once

#include <cstdint>

namespace maxton::fdtd {

enum class Scheme : std::uint8_t {
  /// Several time steps for each trip through memory.
  sweeps,
  /// The plain update, in place. Sweeps give the same bits.
  two_pass,
};

}  // namespace maxton::fdtd
