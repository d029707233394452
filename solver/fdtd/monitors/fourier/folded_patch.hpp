#pragma once

#include <span>

#include "solver/fdtd/monitors/spectral_monitor.hpp"
#include "solver/fdtd/yee_value.hpp"

namespace maxton::fdtd {

/// Stored values of one component: every combination of three rising lists of indices.
struct StoredPatch {
  int component = 0;
  std::array<std::vector<int>, 3> indices;

  /// The places in the lists: all of them, or those whose values lie in some cells.
  [[nodiscard]] IndexBox places() const;
  [[nodiscard]] IndexBox places_within(const IndexBox& cells) const;
  [[nodiscard]] YeeValue at(const Index3& place) const {
    return {{indices[0][place[0]], indices[1][place[1]], indices[2][place[2]]}, component};
  }
  bool operator==(const StoredPatch&) const = default;
};

/// A patch of the full grid, and the stored values that it mirrors or repeats.
class FoldedPatch {
 public:
  FoldedPatch(const Grid& stepped, const Patch& patch);

  [[nodiscard]] const StoredPatch& stored() const { return stored_; }
  /// `sums` holds the stored values' real parts and then their imaginary ones, each for every part
  /// of the fields.
  [[nodiscard]] PatchValues unfold(std::span<const double> sums, std::complex<double> unit) const;

 private:
  struct Twin {
    int place = 0;
    std::complex<double> factor;
  };

  StoredPatch stored_;
  std::array<std::vector<Twin>, 3> twins_;
};

}  // namespace maxton::fdtd
