#pragma once

#include <functional>

#include "solver/fdtd/interpolation.hpp"
#include "solver/fdtd/stepping/domain.hpp"
#include "solver/fdtd/stepping/media.hpp"
#include "solver/fdtd/stepping/sparse.hpp"

namespace maxton::fdtd {

/// The values of the sparse state that one edge or node has.
struct Slot {
  Index3 cell;
  /// Orders the slots of one cell.
  int order;
  std::int64_t first;
  int count;
  int stride;
};

/// One rank's sparse lists, in host memory.
template <class Real>
class SparseLists {
 public:
  SparseLists(std::span<const SparseFinds> finds, const Media& media, const Grid& grid,
              const Domain& domain, const Columns& recorded);

  /// The size of the state, and of the nodes' terms.
  [[nodiscard]] std::int64_t values() const {
    return run_values_ + std::ssize(edges_.items) + filter_values_;
  }
  [[nodiscard]] std::int64_t terms() const { return 3 * (1 + std::ssize(nodes_.items)); }

  /// Of some cells, in an order that does not depend on the rank: by z, y and x.
  [[nodiscard]] std::vector<Slot> slots_in(const IndexBox& cells) const;
  /// Visits a cell and a mask of those along x from it, until all with a sparse edge are covered.
  void for_each_cells(const std::function<void(const Index3&, unsigned)>& visit) const;

  /// Without its state. `place` is as for Model::lattice.
  template <class Place>
  [[nodiscard]] SparseView<Real> view(const Place& place) const {
    return {runs_.view(place), nodes_.view(place), edges_.view(place), records_.view(place),
            place(filters_),   place(shares_),     place(oscillators_)};
  }
  [[nodiscard]] SparseView<Real> with_state(SparseView<Real> view, Real* state, Real* terms) const {
    view.run_memory = state;
    view.previous = state + run_values_;
    view.filter_memory = view.previous + edges_.items.size();
    view.terms = terms;
    return view;
  }

 private:
  class Builder;

  template <class Item>
  struct List {
    std::vector<Item> items;
    /// What each item stands for. A node has no component.
    std::vector<YeeValue> values;
    std::vector<int> starts;

    template <class Place>
    [[nodiscard]] RowList<Item> view(const Place& place) const {
      return {place(items), static_cast<int>(items.size()), starts.data()};
    }
  };

  IndexBox reach_;
  List<Run> runs_;
  List<ListedNode<Real>> nodes_;
  List<ListedEdge<Real>> edges_;
  List<LateRecord> records_;
  std::vector<Filter<Real>> filters_;
  std::vector<PoleShare<Real>> shares_;
  std::vector<Oscillator<Real>> oscillators_;
  std::int64_t run_values_ = 0;
  int filter_values_ = 0;
};

}  // namespace maxton::fdtd
