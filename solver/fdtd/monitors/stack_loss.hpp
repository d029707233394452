#pragma once

#include "solver/fdtd/monitors/incident.hpp"
#include "solver/fdtd/monitors/surface.hpp"

namespace maxton::fdtd {

/// In W.
struct Scattering {
  double scattered = 0;
  double absorbed = 0;
};

/// What lossy layers absorb inside a box round the objects. Flux alone would book some of it to
/// the objects, and miss the scattered power that never reaches the box.
class StackLoss {
 public:
  StackLoss(const Setting& setting, const IncidentWave& wave, const std::array<Cover, 3>& box);

  /// None if no layer in the box is lossy.
  [[nodiscard]] std::vector<Patch> patches() const;
  /// Mends what the flux gives. Its patches start at `first`.
  [[nodiscard]] Scattering corrected(Scattering by_flux, const Phasors& at, int first,
                                     const Incident& incident) const;

 private:
  /// One component on one plane of a lossy layer.
  struct Sheet {
    Patch patch;
    /// A value of it that is clear of the objects.
    YeeValue bare;
    std::vector<double> volumes{};
    /// The share of the bare value's loss that each value has from the layer; kOwnLoss where
    /// that is all of its own.
    std::vector<float> kept{};
  };
  static constexpr float kOwnLoss = -1;

  void weigh(Sheet& sheet, const std::array<const Cover::Widths*, 3>& widths) const;

  const Grid& grid_;
  const Media& media_;
  TotalField total_;
  bool objects_absorb_ = false;
  std::vector<Sheet> sheets_;
};

}  // namespace maxton::fdtd
