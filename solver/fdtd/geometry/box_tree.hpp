#pragma once

#include <span>
#include <vector>

#include "solver/fdtd/geometry/bounds.hpp"

namespace maxton::fdtd {

/// Finds which of many finite boxes meet a given one, in a time that goes as their logarithm.
class BoxTree {
 public:
  explicit BoxTree(const std::vector<Bounds>& boxes);

  /// Passes the place in the list of each box that meets this one, until `found` returns false.
  template <class Found>
  void visit(const Bounds& box, const Found& found) const {
    for (std::size_t i = 0; i < nodes_.size();) {
      const Node& node = nodes_[i];
      const bool meets = node.bounds.meets(box);
      if (meets && node.descendants == 0 && !found(node.item)) return;
      i += meets ? 1 : 1 + node.descendants;
    }
  }

 private:
  /// Its descendants follow it in the list. A node with none is one box.
  struct Node {
    Bounds bounds;
    int item = 0;
    int descendants = 0;
  };

  void add(std::span<Node> leaves);

  std::vector<Node> nodes_;
};

}  // namespace maxton::fdtd
