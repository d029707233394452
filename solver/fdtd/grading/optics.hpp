#pragma once

#include <limits>

#include "solver/fdtd/scene/material.hpp"

namespace maxton::fdtd {

/// The lengths over which the fields change inside a material, across a band.
struct Optics {
  static constexpr double kNone = std::numeric_limits<double>::infinity();

  /// The shortest wavelength, at the frequencies where waves travel through it.
  double wavelength = kNone;
  /// The least 2π/|k|, at those where they die within a few wavelengths.
  double skin_wavelength = kNone;
  /// How far in they then matter.
  double reach = 0;
  /// Its surface holds charges, whose fields crowd into edges and gaps.
  bool metallic = false;
};

Optics optics_of(const Material& material, const Band& band);

/// Spares a long array of objects the same work for each.
class OpticsCache {
 public:
  explicit OpticsCache(const Band& band) : band_(band) {}

  /// Keeps a reference to the material.
  const Optics& operator()(const Material& material);

 private:
  const Band& band_;
  const Material* last_ = nullptr;
  Optics optics_;
};

}  // namespace maxton::fdtd
