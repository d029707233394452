#include "solver/fdtd/media/cut_cells.hpp"

#include "solver/core/constants.hpp"
#include "solver/fdtd/geometry/conformal.hpp"
#include "solver/fdtd/yee_value.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kShorterStep = 0.7;
/// How much faster than a whole face a cut one may ring, in squared frequency. The shorter step
/// has room for 2.
constexpr double kMostStiffness = 1.8;

double rounded(double share) {
  return share < kSnapTolerance ? 0 : share > 1 - kSnapTolerance ? 1 : share;
}

double open_share(const Geometry& geometry, const Geometry::Stack& stack, const YeeValue& value) {
  Vec3 from;
  Vec3 to;
  for (int a = 0; a < 3; ++a) {
    from[a] = value.cell[a];
    to[a] = from[a] + (is_staggered(value.component, a) ? 1 : 0);
  }
  return rounded(geometry.open_share(stack, from, to));
}

/// An edge inside a finite conductor still answers the shortest waves, as an open edge this long.
double yielding_length(const Geometry& geometry, const Grid& grid, const Geometry::Stack& stack,
                       const Index3& cell, int axis) {
  const std::optional<int> metal = geometry.metal_on_edge(stack, cell, axis);
  if (!metal) return 0;
  const Material& material = geometry.materials()[*metal];
  const double loss = material.conductivity * grid.time_step / kVacuumPermittivity;
  return std::min(2 * material.permittivity[axis] / loss, 1.0);
}

bool has_cut_face(const Geometry& geometry, const Grid& grid, const Geometry::Stack& outer,
                  const IndexBox& cells) {
  const Geometry::Stack stack = geometry.narrowed(outer, cells);
  if (!stack.floor_is_opaque && std::ranges::none_of(stack.pieces, &Piece::opaque)) return false;
  if (stack.pieces.empty()) return false;
  if (volume(cells) > 1) {
    return std::ranges::any_of(halves(cells), [&](const IndexBox& half) {
      return has_cut_face(geometry, grid, stack, half);
    });
  }
  for (int axis = 0; axis < 3; ++axis) {
    const double area =
        open_area(geometry, grid, stack, {cells[0].begin, cells[1].begin, cells[2].begin}, axis);
    if (area > 0 && area < 1) return true;
  }
  return false;
}

}  // namespace

bool has_conformal_metal(const Scene& scene, const Grid& grid) {
  const double cell = grid.coarsest_spacing();
  return is_conformal(scene.background, scene) ||
         std::ranges::any_of(scene.objects, [&](const Object& object) {
           return is_conformal(object, scene) &&
                  is_opaque(object.material, HUGE_VAL, cell, scene.band);
         });
}

double open_length(const Geometry& geometry, const Geometry::Stack& stack, const Index3& cell,
                   int axis) {
  return open_share(geometry, stack, {cell, kElectric + axis});
}

double open_area(const Geometry& geometry, const Grid& grid, const Geometry::Stack& stack,
                 const Index3& cell, int axis) {
  const double area = open_share(geometry, stack, {cell, kMagnetic + axis});
  if (area == 1) return 1;
  // The edges' mean length, each counted by the square of the derivative that it is in.
  double lengths = 0;
  boost::container::small_vector<std::pair<double, YeeValue>, 4> closed;
  double whole = 0;
  for (const int across : {(axis + 1) % 3, (axis + 2) % 3}) {
    if (grid.axes[across].flat()) continue;
    const double weight = std::pow(grid.axes[across].width(cell[across]), -2);
    for (Index3 start = cell; start[across] <= cell[across] + 1; ++start[across]) {
      const int along = 3 - axis - across;
      const double length = open_length(geometry, stack, start, along);
      lengths += weight * length;
      if (length == 0) closed.push_back({weight, {start, kElectric + along}});
      whole += weight;
    }
  }
  if (area == 0 && lengths == 0) return 0;
  for (const auto& [weight, edge] : closed) {
    lengths +=
        weight * yielding_length(geometry, grid, stack, edge.cell, edge.component - kElectric);
  }
  return whole > 0 ? std::max(area, lengths / whole / kMostStiffness) : area;
}

void allow_for_cut_cells(const Scene& scene, Grid& grid) {
  if (!has_conformal_metal(scene, grid)) return;
  const Geometry geometry(scene, grid);
  if (has_cut_face(geometry, grid, geometry.everything(), grid.live())) {
    grid.time_step *= kShorterStep;
  }
}

}  // namespace maxton::fdtd
