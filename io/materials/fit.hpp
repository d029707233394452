#pragma once

#include <complex>
#include <cstdint>
#include <functional>

#include "solver/fdtd/scene/material.hpp"

namespace maxton::io {

/// At a frequency in Hz.
using Permittivity = std::function<std::complex<double>(double)>;

enum class Purpose : std::uint8_t {
  /// Few poles, passive at every frequency and quick to ring down, and a permittivity of at least 1
  /// above them.
  stepping,
  /// As close as can be, even where the data are not quite causal. It holds only inside the band,
  /// and must be fitted again for stepping.
  storing,
};

/// Also sets the material's fit_error.
fdtd::Material fit_poles(const Permittivity& data, const fdtd::Band& band,
                         Purpose purpose = Purpose::stepping);

/// The RMS of |Δε| / |ε|, evenly over the logarithm of frequency.
double fit_error(const fdtd::Material& material, const Permittivity& data, const fdtd::Band& band);

}  // namespace maxton::io
