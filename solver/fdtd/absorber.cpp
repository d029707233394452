#include "solver/fdtd/absorber.hpp"

#include <limits>

#include "solver/core/constants.hpp"
#include "solver/fdtd/geometry/features.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kGrowth = 1.3;
/// Coarser cells would reflect enough to move a power by half a percent.
constexpr double kLeastCellsPerWavelength = 24;
/// In the longest wavelength: the least distance that needs no lead, and the one that a lead makes.
constexpr double kLeastRoom = 0.1;
constexpr double kRoomWithLead = 0.15;
constexpr int kLongestLead = 200;

bool measures_power(const Monitor& monitor) {
  return std::holds_alternative<Flux>(monitor) || std::holds_alternative<CrossSection>(monitor) ||
         std::holds_alternative<Purcell>(monitor) || std::holds_alternative<FarField>(monitor);
}

bool meets_absorber(const Bounds& bounds, const Grid& grid) {
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.axes[a];
    const double slack = kSnapTolerance * axis.finest;
    if ((axis.sides[0] == Boundary::pml && bounds.low[a] <= axis.low + slack) ||
        (axis.sides[1] == Boundary::pml && bounds.high[a] >= axis.high() - slack)) {
      return true;
    }
  }
  return false;
}

/// The dipoles, and the middles of the objects that end within the region.
std::vector<Vec3> radiators_of(const Scene& scene, const Grid& grid) {
  std::vector<Vec3> places;
  for (const Source& source : scene.sources) {
    if (const auto* dipole = std::get_if<Dipole>(&source)) places.push_back(dipole->position);
  }
  for (const Object& object : scene.objects) {
    if (!meets_absorber(bounds_of(object.shape), grid)) places.push_back(center_of(object.shape));
  }
  return places;
}

}  // namespace

AbsorberLead::AbsorberLead(const Scene& scene, const Grid& grid) {
  double index = scene.background.index(scene.band);
  for (const Object& object : scene.objects) {
    if (meets_absorber(bounds_of(object.shape), grid)) {
      index = std::max(index, object.material.index(scene.band));
    }
  }
  widest_ = kLightSpeed / scene.band.high / index / kLeastCellsPerWavelength;
}

double AbsorberLead::width(double edge_width, int before) const {
  return std::max(edge_width, std::min(edge_width * std::pow(kGrowth, before), widest_));
}

void add_absorber_leads(const Scene& scene, Grid& grid) {
  const auto is_open = [](const Axis& axis) {
    return std::ranges::contains(axis.sides, Boundary::pml);
  };
  // Between closed sides, near fields die away within a period.
  if (std::ranges::none_of(scene.monitors, measures_power) ||
      std::ranges::count_if(grid.axes, is_open) < 2)
    return;
  const double wavelength = kLightSpeed / scene.band.low / scene.background.index(scene.band);
  const std::vector<Vec3> radiators = radiators_of(scene, grid);
  const AbsorberLead lead(scene, grid);
  for (int a = 0; a < 3; ++a) {
    Axis& axis = grid.axes[a];
    // Both ends get as many cells, so that a mirror plane stays in the middle.
    int cells = 0;
    for (const int side : {0, 1}) {
      if (axis.sides[side] != Boundary::pml) continue;
      const double edge = side == 0 ? axis.low : axis.high();
      double room = std::numeric_limits<double>::infinity();
      for (const Vec3& place : radiators) room = std::min(room, std::abs(place[a] - edge));
      if (room >= kLeastRoom * wavelength) continue;
      const double edge_width = axis.width(side == 0 ? axis.region.begin : axis.region.end - 1);
      int count = 0;
      while (room < kRoomWithLead * wavelength && count < kLongestLead)
        room += lead.width(edge_width, count++);
      cells = std::max(cells, count);
    }
    if (axis.sides[0] == Boundary::pml) axis.region = axis.region.moved(cells);
    axis.cells += cells * static_cast<int>(std::ranges::count(axis.sides, Boundary::pml));
  }
}

}  // namespace maxton::fdtd
