#pragma once

// What the kernels read, as plain pointers into host or device memory.

#include "solver/fdtd/stepping/bricks.hpp"
#include "solver/fdtd/stepping/domain.hpp"

namespace maxton::fdtd {

/// The coefficients of a derivative along one axis, by cell index. Walls and cell sizes are all in
/// `scale`, which is zero on a PEC wall and doubled on a PMC wall.
template <class Real>
struct Derivative {
  const Real* scale;
  const Real* decay;
  const Real* gain;
};

/// A medium brick holds `keep` for Ex, Ey and Ez, and then `gain`.
constexpr int keep_at(int axis) { return axis * kBrickWidth; }
constexpr int gain_at(int axis) { return (3 + axis) * kBrickWidth; }

/// What happens to one Yee value after each update: the column of the drive that is added to it,
/// and the column of the record that it is copied to.
struct alignas(8) Site {
  static constexpr std::int32_t kNone = -1;
  std::int32_t drive = kNone;
  std::int32_t record = kNone;
};

template <class Real>
struct Lattice {
  /// By axis: the forward differences of E, and the backward differences of H.
  std::array<Derivative<Real>, 3> of_e;
  std::array<Derivative<Real>, 3> of_h;
  BrickView<Real> media;
  /// H's gains. The table is null if they are all 1, and so are those of entry 0.
  BrickView<Real> faces;
  BrickView<Site> sites;
  /// For each kBrickWidth sites in the pool, one bit for each that does something.
  const std::uint16_t* site_marks;
  std::array<Slabs, 3> slabs;
  /// The drive's row for the step after the last one taken.
  const Real* upcoming_drive = nullptr;

  [[nodiscard]] MAXTON_INLINE const Derivative<Real>& derivative(int component, int axis) const {
    return component < kMagnetic ? of_e[axis] : of_h[axis];
  }
};

/// What sources put in and probes take out, with one row for each step.
template <class Real>
struct Signals {
  const Real* drive = nullptr;
  Real* record = nullptr;
  int drive_columns = 0;
  int record_columns = 0;

  [[nodiscard]] MAXTON_INLINE Signals after(int steps) const {
    return {drive + std::int64_t{steps} * drive_columns,
            record + std::int64_t{steps} * record_columns, drive_columns, record_columns};
  }

  /// Drives a freshly updated value, and records it if the caller owns it.
  MAXTON_INLINE void visit(Site site, Real& value, bool owned = true) const {
    if (site.drive != Site::kNone) value += drive[site.drive];
    if (site.record != Site::kNone && owned) record[site.record] = value;
  }
};

}  // namespace maxton::fdtd
