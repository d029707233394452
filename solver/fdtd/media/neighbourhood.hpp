#pragma once

// At a slanted interface E is not parallel to D. The six edges that meet in a node then share a
// term, which takes the mean of their curls along each axis and gives each of them half its answer.
// That keeps the operator symmetric, and each node is held positive, so no energy is made.

#include <deque>

#include "solver/fdtd/media/media.hpp"

namespace maxton::fdtd {

/// How a node answers the mean curl: by constant couplings, or else by branches.
struct NodeMedium {
  /// yz, zx, xy.
  Vec3 coupling{};
  /// Unit vectors. The first two branches act along the tangent, the next two along normal x
  /// tangent, and the rest along the normal.
  Vec3 normal{};
  Vec3 tangent{};
  std::vector<Branch> branches{};
};

/// The media of a small box of cells, with the coupling between edges.
class Neighbourhood {
 public:
  Neighbourhood(const Media& media, const IndexBox& cells);

  /// Of a cell's lowest corner; null if it couples nothing.
  [[nodiscard]] const NodeMedium* node(const Index3& cell);
  [[nodiscard]] bool is_coupled(const Index3& cell, int axis);
  [[nodiscard]] EdgeMedium edge(const Index3& cell, int axis);
  [[nodiscard]] double face(const Index3& cell, int axis) const {
    return media_.on_face(stack_, cell, axis);
  }

  /// How many cells beyond a box its media can depend on, past what Geometry::narrowed covers.
  static int margin(const Media& media) { return media.couples() ? 1 : 0; }

 private:
  struct Node {
    std::optional<NodeMedium> medium;
    /// At plasmonic metal a node stands in for its half of each edge.
    std::optional<Branch> half{};
    /// If it holds just one, which material.
    int material = EdgeMedium::kBlended;
  };

  /// Works out each value at most once.
  template <class Value>
  struct Memo {
    std::vector<const Value*> known;
    std::deque<Value> values;
  };

  [[nodiscard]] const EdgeMedium& own_edge(const Index3& cell, int axis);
  [[nodiscard]] const Node& node_at(const Index3& cell);
  [[nodiscard]] Node make_node(const Index3& cell);
  [[nodiscard]] Blend blend_round(const Index3& node, double side) const;
  [[nodiscard]] bool is_plasmonic(const Blend& blend) const;
  [[nodiscard]] Node plasmonic_node(const Index3& cell, const Blend& blend) const;
  [[nodiscard]] Vec3 normal_of(const Index3& cell, const Blend& blend) const;
  [[nodiscard]] Node dielectric_node(const Index3& cell, const Blend& blend);
  [[nodiscard]] std::size_t place_of(const Index3& cell) const;

  const Media& media_;
  IndexBox reach_;
  Geometry::Stack stack_;
  std::array<Memo<EdgeMedium>, 3> edges_;
  Memo<Node> nodes_;
};

}  // namespace maxton::fdtd
