#pragma once

#include "solver/fdtd/monitors/far/arriving.hpp"

namespace maxton::fdtd {

/// The far field of a box, at one frequency.
///
/// An arriving wave is a product of one factor along each axis, and those along the layers vary
/// smoothly with the wavenumber. So each face is summed once, for a few wavenumbers, and a
/// direction only interpolates between those sums.
class Pattern {
 public:
  /// One row for each direction, with the s and the p part of E r exp(-ikr); of E √r exp(-ikr) in
  /// 2D.
  using Fields = Eigen::MatrixX2cd;

  Pattern(const Media& media, const NearBox& box, const Phasors& at);

  /// Azimuths turn about the normal, from the first axis along the layers. Zero where no light
  /// goes.
  [[nodiscard]] Fields on(const Ring& ring, const Eigen::ArrayXd& azimuths) const;
  /// What makes |Fields|² a power for each unit of angle, on one side.
  [[nodiscard]] double intensity_factor(int side) const;
  /// In all directions together; for each unit of length in 2D.
  [[nodiscard]] double power() const;

 private:
  /// An axis along the layers.
  struct Spread {
    /// Chebyshev points.
    Eigen::ArrayXd wavenumbers;
    /// At the nodes and in the cells, as [wavenumber][index].
    std::array<Eigen::MatrixXcd, 2> waves;

    /// What interpolates to some wavenumbers, one in each column.
    [[nodiscard]] Eigen::MatrixXd weights(const Eigen::ArrayXd& wanted) const;
  };

  /// One component on one face, weighted by area and summed along the layers.
  struct Sheet {
    /// Of the arriving wave, with which it overlaps, and where: from the box's first nodes on.
    int component = 0;
    IndexBox cells{};
    /// Which of the axes along the layers the face lies across, if either.
    std::optional<int> across;
    /// [wavenumber][wavenumber] for a face across the normal; else [wavenumber][index along it].
    Eigen::MatrixXcd sums;
  };

  /// `facing` is where the arriving wave is taken.
  void add_sheet(const Strip& strip, const Patch& facing, const PatchValues& values, double unit);
  [[nodiscard]] Eigen::Block<const Eigen::MatrixXcd, -1, -1, true> waves_on(const Sheet& sheet,
                                                                            int which) const;
  /// For each unit of the angle from the normal.
  [[nodiscard]] double power_in(const Ring& ring) const;

  const Grid& grid_;
  const NearBox& box_;
  double frequency_;
  Surroundings surroundings_;
  std::array<Spread, 2> spreads_;
  std::vector<Sheet> sheets_;
};

}  // namespace maxton::fdtd
