#pragma once

#include <string_view>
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

/// A part of the state, as it is whatever the device and the split. Checkpoints and halos both
/// follow from this list.
struct StatePart {
  std::string_view name;
  int components = kMemoriesPerAxis;
  /// The absorber that it belongs to, if any.
  int axis = -1;
  int side = 0;

  /// Those of some cells that it has values for.
  [[nodiscard]] IndexBox within(IndexBox cells, const Grid& grid) const {
    if (axis < 0) return cells;
    const Axis& along = grid.axes[axis];
    cells[axis] = cells[axis] &
                  (side == 0 ? Range{0, along.region.begin} : Range{along.region.end, along.cells});
    return cells;
  }
};

inline constexpr std::array kStateParts = {
    StatePart{"fields", kComponents},
    StatePart{.name = "absorber_x_min", .axis = 0, .side = 0},
    StatePart{.name = "absorber_x_max", .axis = 0, .side = 1},
    StatePart{.name = "absorber_y_min", .axis = 1, .side = 0},
    StatePart{.name = "absorber_y_max", .axis = 1, .side = 1},
    StatePart{.name = "absorber_z_min", .axis = 2, .side = 0},
    StatePart{.name = "absorber_z_max", .axis = 2, .side = 1},
};

/// Complex fields have each part twice: all the real ones, and then all the imaginary ones.
inline constexpr int kRealParts = kStateParts.size();

/// Each part, by the grid's own cell indices.
template <class Real>
using PartViews = std::array<View3D<Real>, 2 * kStateParts.size()>;

/// The state as the kernels step it.
template <class Real>
struct StateView {
  View3D<Real> fields;
  std::array<View3D<Real>, 3> memory;
};

/// Everything that changes from step to step.
template <class Real>
class State {
 public:
  State(Memory memory, const Domain& domain) : slabs_(domain.slabs) {
    for (int part = 0; part < domain.parts; ++part) {
      for (const auto& [box, components] : layout(domain)) {
        arrays_.emplace_back(memory, box, components, domain.alignment);
      }
    }
  }

  static double bytes_for(const Domain& domain) {
    double bytes = 0;
    for (const auto& [box, components] : layout(domain)) {
      bytes += static_cast<double>(Array3D<Real>::bytes_for(box, components, domain.alignment));
    }
    return domain.parts * bytes;
  }

  [[nodiscard]] StateView<Real> view(int part) const {
    const Array3D<Real>* own = &arrays_[kArrays * part];
    return {own[0].view(), {own[1].view(), own[2].view(), own[3].view()}};
  }

  [[nodiscard]] PartViews<Real> parts() const {
    PartViews<Real> views;
    for (std::size_t i = 0; i < arrays_.size() / kArrays * kRealParts; ++i) {
      const StatePart& part = kStateParts[i % kRealParts];
      views[i] = arrays_[i / kRealParts * kArrays + 1 + part.axis].view();
      if (part.side == 0) continue;
      Range& range = views[i].box[part.axis];
      range = range.moved(slabs_[part.axis].gap.size());
    }
    return views;
  }

 private:
  static constexpr std::size_t kArrays = 4;

  static std::array<std::pair<IndexBox, int>, kArrays> layout(const Domain& domain) {
    return {{{domain.stored, kComponents},
             {domain.memory_box(0), kMemoriesPerAxis},
             {domain.memory_box(1), kMemoriesPerAxis},
             {domain.memory_box(2), kMemoriesPerAxis}}};
  }

  std::array<Slabs, 3> slabs_;
  std::vector<Array3D<Real>> arrays_;
};

}  // namespace maxton::fdtd
