#pragma once

#include "solver/fdtd/monitors/spectral_monitor.hpp"

namespace maxton::fdtd {

// Each is defined in its own file.
std::unique_ptr<SpectralMonitor> make_monitor(const Field& field, const Setting& setting);
std::unique_ptr<SpectralMonitor> make_monitor(const Purcell& stated, const Setting& setting);
std::unique_ptr<SpectralMonitor> make_monitor(const ReflectionTransmission& stated,
                                              const Setting& setting);
std::unique_ptr<SpectralMonitor> make_monitor(const Flux& flux, const Setting& setting);
std::unique_ptr<SpectralMonitor> make_monitor(const CrossSection& stated, const Setting& setting);
std::unique_ptr<SpectralMonitor> make_monitor(const FarField& stated, const Setting& setting);

/// Null for a monitor that records in time.
inline std::unique_ptr<SpectralMonitor> make_spectral_monitor(const Monitor& monitor,
                                                              const Setting& setting) {
  return std::visit(
      [&](const auto& kind) -> std::unique_ptr<SpectralMonitor> {
        if constexpr (requires { make_monitor(kind, setting); }) {
          return make_monitor(kind, setting);
        } else {
          return nullptr;
        }
      },
      monitor);
}

}  // namespace maxton::fdtd
