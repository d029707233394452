#pragma once

#include "solver/fdtd/monitors/surface.hpp"

namespace maxton::fdtd {

/// Splits the fields on a plane across a periodic cell into diffraction orders. A cell between two
/// walls repeats as its mirror image does, so its period is twice its width.
class Orders {
 public:
  /// Holds every order whose wavenumber across each side is at most `reach` from order 0's.
  Orders(const Grid& grid, int normal, const Vec3& reach);

  /// The two axes along the plane, in the user's order, and the orders along each.
  [[nodiscard]] const std::array<int, 2>& axes() const { return axes_; }
  [[nodiscard]] Range along(int side) const { return sides_[side].orders; }
  /// Orders are numbered with the second side fastest.
  [[nodiscard]] int size() const { return along(0).size() * along(1).size(); }
  [[nodiscard]] int zeroth() const { return size() / 2; }
  /// The square of an order's wavenumber along the plane, as the grid's differences see it.
  [[nodiscard]] double wavenumber_squared(int order) const;

  /// The strips of one whole period, for the flux along the normal per unit area.
  [[nodiscard]] std::vector<Strip> strips(Cover plane) const;
  /// Each order's share of a strip's power.
  [[nodiscard]] std::vector<double> powers(const Strip& strip, const PatchValues& e,
                                           const PatchValues& h) const;

 private:
  struct Side {
    Range orders;
    /// As shares of the period.
    Cover cover;
    std::vector<double> wavenumbers;
    /// [node, cell][order][index]: what takes an order's amplitude out of a row.
    std::array<std::vector<std::complex<double>>, 2> filters;
  };

  static Side side_of(const Axis& axis, double reach);
  [[nodiscard]] std::vector<std::complex<double>> amplitudes(int component,
                                                             const PatchValues& values) const;

  int normal_;
  std::array<int, 2> axes_;
  std::array<Side, 2> sides_;
};

}  // namespace maxton::fdtd
