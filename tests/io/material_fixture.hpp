#pragma once

#include <cmath>

#include "tests/io/config_fixture.hpp"

namespace maxton::io {

class MaterialTest : public ConfigTest {
 protected:
  /// A ball of the material m, which has these keys.
  static std::string scene_with(std::string_view keys) {
    return std::string(R"(solver = "fdtd"
length_unit = "um"
grid.size = [1, 1, 1]
spectrum.wavelength = [0.5, 1]
objects = [{ shape = "sphere", radius = 0.1, material = "m" }]
sources = [{ type = "dipole", position = [0.3, 0, 0] }]
[materials.m]
)")
        .append(keys);
  }

  [[nodiscard]] fdtd::Material material(std::string_view keys,
                                        const Overrides& overrides = {}) const {
    return std::get<fdtd::Scene>(load(scene_with(keys), overrides).scene).objects.at(0).material;
  }
};

/// These signs make each pole passive at every frequency.
inline void expect_passive(const fdtd::Material& material) {
  EXPECT_GE(material.permittivity.least(), 1);
  EXPECT_GE(material.conductivity, 0);
  for (const auto& [strength, slope, damping, resonance] : material.poles) {
    EXPECT_GE(std::min({strength, slope, damping}), 0);
    EXPECT_GE(strength * damping * (1 + 1e-12), slope * resonance * resonance);
  }
  for (int step = 800; step < 2000; ++step) {
    ASSERT_GE(material.permittivity_at(std::pow(10, step / 100.0), 0).imag(), 0);
  }
}

}  // namespace maxton::io
