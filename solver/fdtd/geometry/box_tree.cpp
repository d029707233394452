#include "solver/fdtd/geometry/box_tree.hpp"

namespace maxton::fdtd {

BoxTree::BoxTree(const std::vector<Bounds>& boxes) {
  std::vector<Node> leaves(boxes.size());
  for (int i = 0; i < std::ssize(boxes); ++i) leaves[i] = {boxes[i], i};
  nodes_.reserve(2 * leaves.size());
  if (!leaves.empty()) add(leaves);
}

void BoxTree::add(std::span<Node> leaves) {
  if (leaves.size() == 1) {
    nodes_.push_back(leaves[0]);
    return;
  }
  Bounds all = kNowhere;
  Bounds centers = kNowhere;
  for (const Node& leaf : leaves) {
    all.include(leaf.bounds);
    centers.include({leaf.bounds.center(), leaf.bounds.center()});
  }
  nodes_.push_back({.bounds = all, .descendants = 2 * static_cast<int>(leaves.size() - 1)});
  const Vec3 spread = centers.half_sizes();
  const auto axis = static_cast<int>(std::ranges::max_element(spread) - spread.begin());
  const std::size_t half = leaves.size() / 2;
  std::ranges::nth_element(leaves, leaves.begin() + half, {},
                           [&](const Node& leaf) { return leaf.bounds.center(axis); });
  add(leaves.first(half));
  add(leaves.subspan(half));
}

}  // namespace maxton::fdtd
