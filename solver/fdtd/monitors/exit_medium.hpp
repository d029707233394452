#pragma once

#include "solver/fdtd/monitors/surface.hpp"

namespace maxton::fdtd {

/// What lies beyond a periodic cell's last interface, and where the power in it is measured.
class ExitMedium {
 public:
  /// None if a wall closes that side.
  static std::optional<ExitMedium> find(const Setting& setting, int normal, int sign);

  /// If not, objects run on through the absorber, and waves there have no orders.
  [[nodiscard]] bool is_uniform() const { return is_uniform_; }
  [[nodiscard]] const Material& material() const { return *material_; }
  /// The highest over the band.
  [[nodiscard]] double index() const;
  [[nodiscard]] const Cover& plane() const { return plane_; }
  /// The power of a strip's wave where it entered the medium, over that on the plane.
  /// `along_squared` is the square of its wavenumber along the plane.
  [[nodiscard]] double loss_factor(const Strip& strip, double frequency,
                                   double along_squared) const;

 private:
  ExitMedium(const Setting& setting, int normal, int sign);

  [[nodiscard]] bool looks_uniform(int normal) const;

  const Scene& scene_;
  const Grid& grid_;
  const Media& media_;
  /// In the absorber.
  Index3 cell_{};
  const Material* material_ = nullptr;
  bool is_uniform_ = true;
  Cover plane_;
  /// From the interface to the plane if the medium is lossy, and the width of the cells there.
  double depth_ = 0;
  double width_ = 0;
};

}  // namespace maxton::fdtd
