#pragma once

#include "solver/fdtd/media/neighbourhood.hpp"
#include "solver/fdtd/stepping/bricks.hpp"

namespace maxton::fdtd {

/// What the coefficients of a brick cannot hold: see sparse.hpp.
struct SparseFinds {
  struct Edge {
    YeeValue value;
    EdgeMedium medium;
  };
  struct Node {
    Index3 cell;
    NodeMedium medium;
  };
  /// Edges along one axis that lie wholly in one dispersive material.
  struct Bulk {
    IndexBox cells;
    int axis;
    int material;
  };

  std::vector<Edge> edges;
  std::vector<Node> nodes;
  std::vector<Bulk> bulk;
};

/// The coefficients of some `cells`, in bricks that also cover what is `stored`. The shared entries
/// are the materials.
template <class Real>
struct MediaLayout {
  MediaLayout(const Media& media, const IndexBox& stored, const IndexBox& cells);

  Bricks<Real> edges;
  /// Only the gains, and only if Media::has_face_gains(). Entry 0 has all of them 1.
  std::optional<Bricks<Real>> faces;
  std::vector<SparseFinds> finds;
};

/// What a MediaLayout would hold, found without working out any average.
struct MediaCensus {
  MediaCensus(const Media& media, const IndexBox& cells);

  std::int64_t mixed_bricks = 0;
  /// Those, mixed or not, that may hold sparse edges or face gains.
  std::int64_t special_bricks = 0;
  /// Rough counts of the sparse lists' state, and of the words that describe them.
  double sparse_values = 0;
  double sparse_words = 0;
};

}  // namespace maxton::fdtd
