#include "solver/fdtd/stepping/media.hpp"

#include "solver/fdtd/stepping/lattice.hpp"

namespace maxton::fdtd {
namespace {

/// Halves a box of bricks until each part is uniform or a single brick, so that the cost follows
/// the objects' surfaces and not the grid's volume.
template <class Visit>
void survey(const Media& media, const Geometry::Stack& outer, const IndexBox& bricks,
            const Visit& visit) {
  const Geometry::Stack stack =
      media.geometry().narrowed(outer, grown(cells_of(bricks), Neighbourhood::margin(media)));
  if (stack.pieces.empty() || volume(bricks) == 1) {
    visit(bricks, stack);
    return;
  }
  for (const IndexBox& half : halves(bricks)) survey(media, stack, half, visit);
}

template <class Real>
void set(Real* brick, const Index3& cell, int axis, double keep, double gain) {
  brick[offset_in_brick(cell) + keep_at(axis)] = static_cast<Real>(keep);
  brick[offset_in_brick(cell) + gain_at(axis)] = static_cast<Real>(gain);
}

template <class Real>
void set(Real* brick, const Index3& cell, int axis, const EdgeMedium& medium, bool is_sparse) {
  set(brick, cell, axis, is_sparse ? 0 : medium.keep(), is_sparse ? 1 : medium.gain);
}

void add_bulk(const Index3& cell, int axis, int material, std::vector<SparseFinds::Bulk>& bulk) {
  if (!bulk.empty()) {
    auto& [cells, its_axis, its_material] = bulk.back();
    if (Index3{cells[0].end, cells[1].begin, cells[2].begin} == cell && its_axis == axis &&
        its_material == material) {
      ++cells[0].end;
      return;
    }
  }
  bulk.push_back({box_at(cell), axis, material});
}

template <class Real>
void fill_edges(Neighbourhood& around, const IndexBox& cells, Real* brick, SparseFinds& finds) {
  for (int axis = 0; axis < 3; ++axis) {
    for_each_index(cells, [&](const Index3& cell) {
      EdgeMedium medium = around.edge(cell, axis);
      const bool coupled = around.is_coupled(cell, axis);
      const bool is_sparse = coupled || !medium.branches.empty();
      set(brick, cell, axis, medium, is_sparse);
      if (!is_sparse) return;
      if (coupled || medium.material == EdgeMedium::kBlended) {
        finds.edges.push_back({{cell, axis}, std::move(medium)});
      } else {
        add_bulk(cell, axis, medium.material, finds.bulk);
      }
    });
  }
  for_each_index(cells, [&](const Index3& cell) {
    if (const NodeMedium* node = around.node(cell)) finds.nodes.push_back({cell, *node});
  });
}

/// Returns whether any gain is other than 1.
template <class Real, class GainOf>
bool fill_faces(const IndexBox& cells, Real* brick, const GainOf& gain_of) {
  bool special = false;
  for_each_index(cells, [&](const Index3& cell) {
    for (int axis = 0; axis < 3; ++axis) {
      const double gain = gain_of(cell, axis);
      // A closed face has no curl, so the usual gain does for it.
      set(brick, cell, axis, 1, gain == 0 ? 1 : gain);
      special = special || (gain != 0 && gain != 1);
    }
  });
  return special;
}

}  // namespace

template <class Real>
MediaLayout<Real>::MediaLayout(const Media& media, const IndexBox& stored, const IndexBox& cells)
    : edges({Range{stored[0].begin, stored[0].end + 1}, stored[1], stored[2]},
            static_cast<int>(media.geometry().materials().size())),
      finds(1) {
  const std::vector<Material>& materials = media.geometry().materials();
  const int shared = edges.shared_entries;
  if (media.has_face_gains()) faces.emplace(cells_of(edges.box), 1 + shared);
  std::vector<Index3> mixed;
  survey(media, media.geometry().everything(), bricks_over(cells),
         [&](const IndexBox& part, const Geometry::Stack& stack) {
           if (!stack.pieces.empty()) {
             mixed.push_back({part[0].begin, part[1].begin, part[2].begin});
             return;
           }
           const Material& material = materials[stack.floor];
           const bool magnetic = material.permeability != Diagonal(1);
           for_each_index(part, [&](const Index3& brick) {
             edges.entry_of(brick) = stack.floor;
             if (magnetic) faces->entry_of(brick) = 1 + stack.floor;
           });
           for (int axis = 0; axis < 3 && !material.poles.empty(); ++axis) {
             finds[0].bulk.push_back({cells_of(part), axis, stack.floor});
           }
         });

  edges.allocate(shared + mixed.size());
  if (faces) faces->allocate(1 + shared + mixed.size());
  const IndexBox any_brick = cells_of(Index3{});
  for (int entry = 0; entry < shared; ++entry) {
    for (int axis = 0; axis < 3; ++axis) {
      const EdgeMedium medium = media.uniform(entry, axis);
      for_each_index(any_brick, [&](const Index3& cell) {
        set(edges.values_of(entry), cell, axis, medium, !medium.branches.empty());
      });
    }
  }
  for (int entry = 0; faces && entry <= shared; ++entry) {
    fill_faces(any_brick, faces->values_of(entry), [&](const Index3& /*cell*/, int axis) {
      return entry == 0 ? 1 : 1 / materials[entry - 1].permeability[axis];
    });
  }

  finds.resize(1 + mixed.size());
#pragma omp parallel for schedule(dynamic, 8) if (mixed.size() > 64)
  for (int i = 0; i < std::ssize(mixed); ++i) {
    const IndexBox part = intersection(cells_of(mixed[i]), cells);
    Neighbourhood around(media, part);
    edges.entry_of(mixed[i]) = shared + i;
    Real* brick = edges.values_of(shared + i);
    for_each_index(any_brick, [&](const Index3& cell) {
      for (int axis = 0; axis < 3; ++axis) set(brick, cell, axis, 1, 0);
    });
    fill_edges(around, part, brick, finds[1 + i]);
    const auto gain_of = [&](const Index3& cell, int axis) { return around.face(cell, axis); };
    if (faces && fill_faces(part, faces->values_of(1 + shared + i), gain_of)) {
      faces->entry_of(mixed[i]) = 1 + shared + i;
    }
  }
}

MediaCensus::MediaCensus(const Media& media, const IndexBox& cells) {
  // A surface through a brick lists about this many edges, with up to three filters for each.
  constexpr double kEdgesPerMixedBrick = 130;
  constexpr double kWordsPerEdge = 16;
  constexpr double kFiltersPerEdge = 3;
  constexpr double kEdgesPerBrick = 3 * volume(cells_of(Index3{}));
  const std::vector<Material>& materials = media.geometry().materials();
  const auto values_of = [](const Material& material) {
    return material.poles.empty() ? 0.0 : 1 + 2 * static_cast<double>(material.poles.size());
  };
  const double most_values = values_of(std::ranges::max(materials, {}, values_of));
  const bool lists = media.couples() || most_values > 0;
  survey(media, media.geometry().everything(), bricks_over(cells),
         [&](const IndexBox& part, const Geometry::Stack& stack) {
           const Material& floor = materials[stack.floor];
           if (stack.pieces.empty()) {
             const bool special = !floor.poles.empty() || floor.permeability != Diagonal(1);
             special_bricks += special ? volume(part) : 0;
             sparse_values += static_cast<double>(volume(part)) * kEdgesPerBrick * values_of(floor);
             return;
           }
           ++mixed_bricks;
           special_bricks += lists || media.has_face_gains() ? 1 : 0;
           if (!lists) return;
           const double filter_values = kEdgesPerMixedBrick * kFiltersPerEdge * most_values;
           sparse_values += kEdgesPerMixedBrick + filter_values + kEdgesPerBrick * most_values / 2;
           sparse_words += kEdgesPerMixedBrick * kWordsPerEdge + 2 * filter_values;
         });
}

template struct MediaLayout<float>;
template struct MediaLayout<double>;

}  // namespace maxton::fdtd
