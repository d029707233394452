#pragma once

// Edges that need more than `keep` and `gain`: those with poles, and those that are coupled. The
// plain update leaves the bare curl in their place, and these lists then turn it into E.

#include "solver/fdtd/media/branch.hpp"
#include "solver/fdtd/stepping/bricks.hpp"

namespace maxton::fdtd {

/// A Branch as it is stepped. Its memory is its own field, then each pole's place and velocity.
template <class Real>
struct Filter {
  Real weight;
  Real gain;
  Real loss;
  /// Of SparseView::shares.
  Range poles;
  /// Where its memory starts, among that of all listed filters.
  int memory;

  [[nodiscard]] constexpr int values() const { return 1 + 2 * poles.size(); }
};

/// The edges of one material in one row of a brick. Their memories lie kBrickWidth apart.
struct Run {
  /// Of the row's first value in the fields, and in the memory.
  std::int64_t offset;
  std::int64_t memory;
  int filter;
  /// One bit for each cell.
  unsigned cells;
};

template <class Real>
struct ListedEdge {
  std::int64_t offset;
  Real gain;
  Real loss;
  /// Where the terms of its two nodes are. An end with no node has the zero at place 0.
  std::array<int, 2> terms;
  Range filters;
};

/// Its coefficients give the half that each edge gets.
template <class Real>
struct ListedNode {
  /// By axis, then below and above.
  std::array<int, 6> edges;
  std::array<Real, 6> weights;
  /// See NodeMedium. With filters, the first is its tangent.
  std::array<Real, 3> coupling;
  std::array<Real, 3> normal;
  Range filters;
};

/// A probe's value that has to be recorded again once it is finished.
struct LateRecord {
  std::int64_t offset;
  int column;
};

/// Items in the order of the rows after whose plain update they are due.
template <class Item>
struct RowList {
  const Item* items = nullptr;
  int size = 0;
  /// For each row of the domain's reach, and one more. In host memory.
  const int* starts = nullptr;

  [[nodiscard]] Range in(Range rows) const {
    return size == 0 ? Range{} : Range{starts[rows.begin], starts[rows.end]};
  }
};

template <class Real>
struct SparseView {
  RowList<Run> runs;
  RowList<ListedNode<Real>> nodes;
  RowList<ListedEdge<Real>> edges;
  RowList<LateRecord> records;
  const Filter<Real>* filters = nullptr;
  const PoleShare<Real>* shares = nullptr;
  const Oscillator<Real>* oscillators = nullptr;

  /// The state: the runs' memory, each listed edge's E, and the listed filters' memory.
  Real* run_memory = nullptr;
  Real* previous = nullptr;
  Real* filter_memory = nullptr;
  /// Three for each node, after three zeros.
  Real* terms = nullptr;

  [[nodiscard]] bool empty() const { return runs.size == 0 && edges.size == 0; }
};

/// Numbers the rows of a box. Those outside it count as the nearest.
constexpr int row_number(const IndexBox& box, int y, int z) {
  return (box[2].clamp(z) - box[2].begin) * box[1].size() + box[1].clamp(y) - box[1].begin;
}

}  // namespace maxton::fdtd
