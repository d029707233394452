#pragma once

#include <utility>
#include <vector>

#include "solver/core/array3d.hpp"
#include "solver/fdtd/stepping/domain.hpp"

namespace maxton::fdtd {

/// The absorber remembers four derivatives along each axis: those of the two components of E, and
/// of H, that lie across it.
inline constexpr int kMemoriesPerAxis = 4;

constexpr int memory_of(int component, int axis) {
  return (component < kMagnetic ? 0 : 2) + (component % 3 == (axis + 1) % 3 ? 0 : 1);
}

template <class Real>
struct StateView {
  View3D<Real> fields;
  std::array<View3D<Real>, 3> memory;
};

/// Everything that changes from step to step.
template <class Real>
class State {
 public:
  State(Memory memory, const Domain& domain) {
    for (const auto& [box, components] : layout(domain)) {
      arrays_.emplace_back(memory, box, components, domain.alignment);
    }
  }

  static double bytes_for(const Domain& domain) {
    double bytes = 0;
    for (const auto& [box, components] : layout(domain)) {
      bytes += static_cast<double>(Array3D<Real>::bytes_for(box, components, domain.alignment));
    }
    return bytes;
  }

  [[nodiscard]] const std::vector<Array3D<Real>>& arrays() const { return arrays_; }

  [[nodiscard]] StateView<Real> view() const {
    return {arrays_[0].view(), {arrays_[1].view(), arrays_[2].view(), arrays_[3].view()}};
  }

 private:
  static std::array<std::pair<IndexBox, int>, 4> layout(const Domain& domain) {
    return {{{domain.stored, kComponents},
             {domain.memory_box(0), kMemoriesPerAxis},
             {domain.memory_box(1), kMemoriesPerAxis},
             {domain.memory_box(2), kMemoriesPerAxis}}};
  }

  std::vector<Array3D<Real>> arrays_;
};

}  // namespace maxton::fdtd
