#include "solver/fdtd/monitors/dipole_box.hpp"

#include "solver/fdtd/sources/sources.hpp"

namespace maxton::fdtd {
namespace {

constexpr int kMostCells = 12;

}  // namespace

DipoleBox::DipoleBox(const Setting& setting, const Vec3& position)
    : scene_(setting.scene), grid_(setting.grid), geometry_(setting.media.geometry()) {
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid_.axes[a];
    const int node = static_cast<int>(std::lround(axis.index_at(position[a])));
    core_[a] = axis.single() ? Range{0, 1} : Range{node - 1, node + 1};
  }
  // A slanted interface passes a little power between values, unseen by the faces that cut it.
  constexpr int kEnoughCells = 3;
  grow(false);
  if (clearance_ < kEnoughCells) grow(true);
}

bool DipoleBox::is_free(const IndexBox& cells, bool through_dielectrics) const {
  const auto takes_power = [](const Material& material) {
    return material.is_lossy() || material.is_perfect_conductor();
  };
  const Geometry::Stack stack = geometry_.narrowed(geometry_.everything(), cells);
  if (stack.pieces.empty()) return true;
  return through_dielectrics && !takes_power(geometry_.materials()[stack.floor]) &&
         std::ranges::none_of(stack.pieces, [&](const Piece* piece) {
           return takes_power(scene_.objects[piece->object].material);
         });
}

void DipoleBox::grow(bool through_dielectrics) {
  cells_ = core_;
  clearance_ = is_free(core_, through_dielectrics) ? kMostCells : 0;
  for (int reach = 1; reach < kMostCells && clearance_ > 0; ++reach) {
    for (int face = 0; face < 6; ++face) {
      const Axis& axis = grid_.axes[face / 2];
      IndexBox wider = cells_;
      Range& range = wider[face / 2];
      face % 2 == 0 ? --range.begin : ++range.end;
      const int end = face % 2 == 0 ? range.begin : range.end - 1;
      // A wall, or the next period, closes the box by itself.
      const Range room = axis.region.grown(axis.sides[face % 2] == Boundary::pml ? -1 : 0);
      if (axis.periodic() ? range.size() > axis.cells : !room.contains(end)) continue;
      if (is_free(wider, through_dielectrics)) {
        cells_ = wider;
      } else {
        clearance_ = std::min(clearance_, reach);
      }
    }
  }
}

}  // namespace maxton::fdtd
