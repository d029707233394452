#include "solver/fdtd/stepping/media.hpp"

#include <cmath>

#include "solver/core/constants.hpp"
#include "solver/fdtd/stepping/lattice.hpp"

namespace maxton::fdtd {
namespace {

/// Halves a box of bricks until each part is uniform or a single brick, so that the cost follows
/// the objects' surfaces and not the grid's volume.
template <class Visit>
void survey(const Geometry& geometry, const Geometry::Stack& outer, const IndexBox& bricks,
            const Visit& visit) {
  Geometry::Stack stack = geometry.narrowed(outer, cells_of(bricks));
  if (stack.pieces.empty() || volume(bricks) == 1) {
    visit(bricks, std::move(stack));
    return;
  }
  for (const IndexBox& half : halves(bricks)) survey(geometry, stack, half, visit);
}

template <class Real, class MediumOfEdge>
void fill(Real* brick, const IndexBox& cells, const MediumOfEdge& medium_of) {
  for_each_index(cells, [&](const Index3& cell) {
    Real* values = brick + offset_in_brick(cell);
    for (int axis = 0; axis < 3; ++axis) {
      const auto [keep, gain] = medium_of(cell, axis);
      values[keep_at(axis)] = static_cast<Real>(keep);
      values[gain_at(axis)] = static_cast<Real>(gain);
    }
  });
}

}  // namespace

template <class Real>
Bricks<Real> lay_out_media(const Media& all, const IndexBox& cells) {
  const Geometry& geometry = all.geometry();
  const std::vector<Material>& media = geometry.materials();
  Bricks<Real> bricks(cells, static_cast<int>(media.size()));
  std::vector<std::pair<IndexBox, Geometry::Stack>> mixed;
  survey(geometry, geometry.everything(), bricks.box,
         [&](const IndexBox& part, Geometry::Stack stack) {
           int entry = stack.floor;
           if (!stack.pieces.empty()) {
             entry = static_cast<int>(media.size() + mixed.size());
             mixed.emplace_back(cells_of(part), std::move(stack));
           }
           for_each_index(part, [&](const Index3& brick) { bricks.entry_of(brick) = entry; });
         });

  bricks.allocate(media.size() + mixed.size());
  const IndexBox any_brick = cells_of(Index3{});
  for (int entry = 0; entry < bricks.shared_entries; ++entry) {
    fill(bricks.values_of(entry), any_brick,
         [&](const Index3& /*cell*/, int axis) { return all.uniform(entry, axis); });
  }
#pragma omp parallel for schedule(dynamic, 8) if (mixed.size() > 64)
  for (int i = 0; i < std::ssize(mixed); ++i) {
    const Geometry::Stack& stack = mixed[i].second;
    fill(bricks.values_of(bricks.shared_entries + i), mixed[i].first,
         [&](const Index3& cell, int axis) { return all.on_edge(stack, cell, axis); });
  }
  return bricks;
}

std::int64_t count_medium_entries(const Geometry& geometry, const IndexBox& cells) {
  std::int64_t entries = std::ssize(geometry.materials());
  survey(geometry, geometry.everything(), bricks_over(cells),
         [&](const IndexBox& /*part*/, const Geometry::Stack& stack) {
           if (!stack.pieces.empty()) ++entries;
         });
  return entries;
}

template Bricks<float> lay_out_media(const Media&, const IndexBox&);
template Bricks<double> lay_out_media(const Media&, const IndexBox&);

}  // namespace maxton::fdtd
