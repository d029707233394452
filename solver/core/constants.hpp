#pragma once

namespace maxton {

// SI values, CODATA 2018.
inline constexpr double kLightSpeed = 299792458.0;
inline constexpr double kVacuumPermittivity = 8.8541878128e-12;
inline constexpr double kVacuumImpedance = 1 / (kVacuumPermittivity * kLightSpeed);

}  // namespace maxton
