#pragma once

namespace maxton::fdtd {

/// Whether the stepping can use edges and faces that are partly in a perfect conductor.
inline constexpr bool kConformalStepping = true;

}  // namespace maxton::fdtd
