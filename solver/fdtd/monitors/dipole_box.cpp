#include "solver/fdtd/monitors/dipole_box.hpp"

#include <fmt/core.h>

#include <numbers>

#include "solver/core/constants.hpp"
#include "solver/core/errors.hpp"
#include "solver/fdtd/sources/sources.hpp"

namespace maxton::fdtd {
namespace {

constexpr int kMostCells = 12;

}  // namespace

void require_room_for_near_fields(const Setting& setting) {
  // In radians of the longest wave, for the usual absorber. It keeps the error under about 0.5 %.
  constexpr double kLeastPhase = 0.35;
  constexpr double kUsualCells = 10;
  /// The first part of an absorber is so weak that it counts as room.
  constexpr double kGentleShare = 0.3;
  const Scene& scene = setting.scene;
  // In one dimension there is no near field.
  if (std::ranges::count_if(setting.grid.axes, &Axis::single) > 1) return;
  const double wavenumber = 2 * std::numbers::pi * scene.band.low / kLightSpeed *
                            std::abs(std::sqrt(scene.background.permittivity_at(scene.band.low, 0) *
                                               scene.background.permeability[0]));
  const double least = kLeastPhase / wavenumber * kUsualCells / scene.pml_cells;
  for (const PlacedDipole& dipole : setting.sources.dipoles()) {
    for (int face = 0; face < 6; ++face) {
      const Axis& axis = setting.grid.axes[face / 2];
      if (axis.sides[face % 2] != Boundary::pml) continue;
      const double edge = face % 2 == 0 ? axis.low : axis.high();
      const double room = std::abs(edge - dipole.stated.position[face / 2]) +
                          kGentleShare * scene.pml_cells * axis.width_at(edge);
      if (room >= least) continue;
      throw SceneError(
          "grid.size",
          fmt::format("the absorber lies in the near field of the dipole \"{}\", and would falsify "
                      "the power that {} measures; leave {:.3g} m between the dipole and each "
                      "open side, or raise boundary.pml_cells to {}",
                      dipole.stated.name, setting.key, least,
                      std::ceil(scene.pml_cells * least / room)));
    }
  }
}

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
