#include "solver/fdtd/stepping/sparse_lists.hpp"

#include <limits>
#include <numeric>

#include "solver/core/array3d.hpp"
#include "solver/core/errors.hpp"

namespace maxton::fdtd {
namespace {

Index3 clamped(const IndexBox& box, const Index3& cell) {
  return {box[0].clamp(cell[0]), box[1].clamp(cell[1]), box[2].clamp(cell[2])};
}

/// Sorts things by the row after which they are due, and within a row along x.
template <class Thing, class ValueOf, class RowOf>
std::vector<int> sort_into_rows(std::vector<Thing>& things, int rows, const ValueOf& value_of,
                                const RowOf& row_of) {
  if (things.empty()) return {};
  std::vector<int> starts(rows + 1);
  for (const Thing& thing : things) ++starts[row_of(value_of(thing)) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Thing> sorted(things.size());
  std::vector<int> next = starts;
  for (const Thing& thing : things) sorted[next[row_of(value_of(thing))]++] = thing;
#pragma omp parallel for schedule(dynamic, 256) if (things.size() > 100'000)
  for (int row = 0; row < rows; ++row) {
    std::ranges::sort(sorted.begin() + starts[row], sorted.begin() + starts[row + 1], {}, value_of);
  }
  things = std::move(sorted);
  return starts;
}

}  // namespace

template <class Real>
class SparseLists<Real>::Builder {
 public:
  Builder(SparseLists& lists, const Media& media, const Grid& grid, const Domain& domain)
      : lists_(lists),
        media_(media),
        grid_(grid),
        reach_(domain.reach),
        fields_(Array3D<Real>::layout(domain.stored, kComponents, domain.alignment)) {}

  void add_runs(std::span<const SparseFinds> finds) {
    struct Found {
      YeeValue first;
      int filter;
      unsigned cells;
    };
    std::map<std::pair<int, int>, int> filter_of;
    std::vector<Found> found;
    for (const SparseFinds& some : finds) {
      for (const auto& [all, axis, material] : some.bulk) {
        const IndexBox cells = intersection(all, live_edges(axis));
        if (volume(cells) == 0) continue;
        const auto [filter, is_new] = filter_of.try_emplace({material, axis}, 0);
        if (is_new) filter->second = add_filters(media_.uniform(material, axis).branches, 1).begin;
        const int number = filter->second;
        const int along = axis;
        for_each_index({bricks_over(cells)[0], cells[1], cells[2]}, [&](Index3 first) {
          first[0] *= kBrickWidth;
          const Range lanes = cells[0].moved(-first[0]) & Range{0, kBrickWidth};
          found.push_back({{first, along}, number, (1U << lanes.end) - (1U << lanes.begin)});
        });
      }
    }
    auto& runs = lists_.runs_;
    runs.starts = sort_into_rows(
        found, rows(), [](const Found& each) { return each.first; },
        [&](const YeeValue& value) { return row_of_node(value.cell); });
    for (const auto& [first, filter, cells] : found) {
      runs.items.push_back({offset_of(first), lists_.run_values_, filter, cells});
      runs.values.push_back(first);
      lists_.run_values_ += kBrickWidth * lists_.filters_[filter].values();
    }
  }

  void add_edges(std::span<const SparseFinds> finds) {
    std::vector<const SparseFinds::Edge*> found;
    for (const SparseFinds& some : finds) {
      for (const SparseFinds::Edge& edge : some.edges) {
        if (contains(live_edges(edge.value.component), edge.value.cell)) found.push_back(&edge);
      }
    }
    auto& edges = lists_.edges_;
    edges.starts = sort_into_rows(
        found, rows(), [](const SparseFinds::Edge* edge) { return edge->value; },
        [&](const YeeValue& value) { return row_of_edge(value); });
    for (const SparseFinds::Edge* edge : found) {
      edges.items.push_back({offset_of(edge->value),
                             static_cast<Real>(edge->medium.gain),
                             static_cast<Real>(edge->medium.loss),
                             {},
                             add_filters(edge->medium.branches, 1)});
      edges.values.push_back(edge->value);
    }
  }

  void add_nodes(std::span<const SparseFinds> finds, const IndexBox& corners) {
    std::vector<const SparseFinds::Node*> found;
    for (const SparseFinds& some : finds) {
      for (const SparseFinds::Node& node : some.nodes) {
        if (contains(corners, node.cell)) found.push_back(&node);
      }
    }
    auto& nodes = lists_.nodes_;
    nodes.starts = sort_into_rows(
        found, rows(), [](const SparseFinds::Node* node) { return YeeValue{node->cell}; },
        [&](const YeeValue& value) { return row_of_node(value.cell); });
    for (const SparseFinds::Node* node : found) {
      nodes.items.push_back({{}, {}, {}, {}, add_filters(node->medium.branches, 0.5)});
      nodes.values.push_back({node->cell});
    }
#pragma omp parallel for schedule(static) if (found.size() > 10'000)
    for (int i = 0; i < std::ssize(found); ++i) connect(i, *found[i]);
  }

  void add_records(const Columns& recorded, const IndexBox& owned) {
    std::vector<std::pair<YeeValue, int>> found;
    for (const auto& [value, column] : recorded.all()) {
      if (value.component < kMagnetic && contains(owned, value.cell) &&
          (find_edge(value) || is_in_run(value))) {
        found.emplace_back(value, column);
      }
    }
    // Listed edges are finished last, and by then the next step has not reached a run's.
    lists_.records_.starts = sort_into_rows(
        found, rows(), [](const auto& each) { return each.first; },
        [&](const YeeValue& value) {
          return find_edge(value) ? row_of_edge(value) : row_of_node(value.cell);
        });
    for (const auto& [value, column] : found) {
      lists_.records_.items.push_back({offset_of(value), column});
    }
  }

 private:
  [[nodiscard]] int rows() const { return reach_[1].size() * reach_[2].size(); }
  [[nodiscard]] int row_of_node(const Index3& cell) const {
    return row_number(reach_, cell[1], cell[2]);
  }
  /// A coupled edge waits for the node at its far end.
  [[nodiscard]] int row_of_edge(YeeValue edge) const {
    edge.cell[edge.component] += media_.couples() ? 1 : 0;
    return row_of_node(edge.cell);
  }
  [[nodiscard]] std::int64_t offset_of(const YeeValue& value) const {
    return fields_.offset_of(value.cell, value.component);
  }

  /// The cells whose edge along an axis lies neither in a PEC wall nor beyond a PMC wall.
  [[nodiscard]] IndexBox live_edges(int along) const {
    IndexBox cells = reach_;
    for (int a = 0; a < 3; ++a) {
      const Axis& axis = grid_.axes[a];
      if (axis.periodic()) continue;
      cells[a] = cells[a] & (a == along ? Range{0, axis.cells}
                                        : Range{axis.is_shorted(0) ? 1 : 0, axis.live().end});
    }
    return cells;
  }

  template <class Item>
  [[nodiscard]] static std::span<const YeeValue> row_in(const List<Item>& list, int row) {
    if (list.starts.empty()) return {};
    return {list.values.data() + list.starts[row], list.values.data() + list.starts[row + 1]};
  }

  [[nodiscard]] std::optional<int> find_edge(const YeeValue& edge) const {
    const auto row = row_in(lists_.edges_, row_of_edge(edge));
    const auto found = std::ranges::lower_bound(row, edge);
    if (found == row.end() || *found != edge) return std::nullopt;
    return static_cast<int>(&*found - lists_.edges_.values.data());
  }

  [[nodiscard]] bool is_in_run(YeeValue edge) const {
    const int lane = wrap(edge.cell[0], kBrickWidth);
    edge.cell[0] -= lane;
    const auto& runs = lists_.runs_;
    return std::ranges::any_of(row_in(runs, row_of_node(edge.cell)), [&](const YeeValue& first) {
      return first == edge && (runs.items[&first - runs.values.data()].cells >> lane & 1) != 0;
    });
  }

  Range add_filters(std::span<const Branch> branches, double weight) {
    const auto first = static_cast<int>(lists_.filters_.size());
    for (const Branch& branch : branches) {
      const auto first_share = static_cast<int>(lists_.shares_.size());
      for (const auto& [pole, share] : branch.poles) {
        lists_.shares_.push_back({pole, static_cast<Real>(share)});
      }
      lists_.filters_.push_back({static_cast<Real>(weight * branch.weight),
                                 static_cast<Real>(media_.dispersion().gain(branch)),
                                 static_cast<Real>(branch.loss),
                                 {first_share, static_cast<int>(lists_.shares_.size())},
                                 lists_.filter_values_});
      const int values = lists_.filters_.back().values();
      if (lists_.filter_values_ > std::numeric_limits<int>::max() - values) {
        throw SceneError("objects",
                         "one rank would hold over 2e9 values for the surfaces of dispersive "
                         "objects; use more ranks or a coarser grid");
      }
      lists_.filter_values_ += values;
    }
    return {first, static_cast<int>(lists_.filters_.size())};
  }

  void connect(int number, const SparseFinds::Node& found) {
    ListedNode<Real>& node = lists_.nodes_.items[number];
    const NodeMedium& medium = found.medium;
    std::optional<int> any_edge;
    for (int a = 0; a < 3; ++a) {
      const Axis& axis = grid_.axes[a];
      const int index = found.cell[a];
      const bool on_wall = !axis.periodic() && (index == 0 || index == axis.cells);
      // A PMC wall mirrors the edge across it with the other sign, so their mean is zero.
      if (on_wall && !axis.is_shorted(index)) continue;
      for (const int side : {0, 1}) {
        YeeValue value{found.cell, a};
        value.cell[a] += axis.flat() ? 0 : side - 1;
        const std::optional<int> edge = find_edge(value);
        if (!edge) continue;
        any_edge = edge;
        node.edges[2 * a + side] = *edge;
        node.weights[2 * a + side] =
            static_cast<Real>(axis.width(value.cell[a]) / (2 * axis.node_width(index)));
        lists_.edges_.items[*edge].terms[1 - side] = 3 * (number + 1) + a;
      }
    }
    // An edge that is missing counts for nothing, but is still read.
    for (int i = 0; i < 6; ++i) {
      if (node.weights[i] == 0) node.edges[i] = any_edge.value_or(0);
    }
    for (int a = 0; a < 3; ++a) {
      node.coupling[a] =
          static_cast<Real>(medium.branches.empty() ? medium.coupling[a] / 2 : medium.tangent[a]);
      node.normal[a] = static_cast<Real>(medium.normal[a]);
    }
  }

  SparseLists& lists_;
  const Media& media_;
  const Grid& grid_;
  IndexBox reach_;
  View3D<Real> fields_;
};

template <class Real>
SparseLists<Real>::SparseLists(std::span<const SparseFinds> finds, const Media& media,
                               const Grid& grid, const Domain& domain, const Columns& recorded)
    : reach_(domain.reach) {
  for (const auto& [give, stiffness, drag, carry, push] : media.dispersion().oscillators()) {
    oscillators_.push_back({static_cast<Real>(give), static_cast<Real>(stiffness),
                            static_cast<Real>(drag), static_cast<Real>(carry),
                            static_cast<Real>(push)});
  }
  Builder builder(*this, media, grid, domain);
  builder.add_runs(finds);
  builder.add_edges(finds);
  if (!edges_.items.empty()) builder.add_nodes(finds, domain.corners);
  builder.add_records(recorded, domain.owned);
}

template <class Real>
std::vector<Slot> SparseLists<Real>::slots_in(const IndexBox& cells) const {
  std::vector<Slot> slots;
  if (volume(cells) == 0) return slots;
  const auto add = [&](const Index3& cell, int order, std::int64_t first, int count, int stride) {
    if (count > 0 && contains(cells, cell)) slots.push_back({cell, order, first, count, stride});
  };
  const auto add_filters = [&](const Index3& cell, int order, Range filters) {
    if (filters.empty()) return;
    const int first = filters_[filters.begin].memory;
    const Filter<Real>& last = filters_[filters.end - 1];
    add(cell, order, run_values_ + std::ssize(edges_.items) + first,
        last.memory + last.values() - first, 1);
  };
  const SparseView<Real> host = view([](const auto& table) { return table.data(); });
  // An edge may be listed one row or plane on.
  for (int z = cells[2].begin; z < std::min(cells[2].end + 1, reach_[2].end); ++z) {
    const Range rows{row_number(reach_, cells[1].begin, z),
                     row_number(reach_, cells[1].end, z) + 1};
    for (Range runs = host.runs.in(rows); !runs.empty(); ++runs.begin) {
      const Run& run = runs_.items[runs.begin];
      auto [cell, axis] = runs_.values[runs.begin];
      for (int lane = 0; lane < kBrickWidth; ++lane, ++cell[0]) {
        if ((run.cells >> lane & 1) == 0) continue;
        add(cell, 2 * axis, run.memory + lane, filters_[run.filter].values(), kBrickWidth);
      }
    }
    for (Range edges = host.edges.in(rows); !edges.empty(); ++edges.begin) {
      const auto& [cell, axis] = edges_.values[edges.begin];
      add(cell, 2 * axis, run_values_ + edges.begin, 1, 1);
      add_filters(cell, 2 * axis + 1, edges_.items[edges.begin].filters);
    }
    for (Range nodes = host.nodes.in(rows); !nodes.empty(); ++nodes.begin) {
      // A node on a wall goes with the cell before it.
      const Index3& corner = nodes_.values[nodes.begin].cell;
      const Index3 cell = clamped(reach_, corner);
      int order = 2 * 3;
      for (int a = 0; a < 3; ++a) order += (corner[a] - cell[a]) << a;
      add_filters(cell, order, nodes_.items[nodes.begin].filters);
    }
  }
  std::ranges::sort(slots, {}, [](const Slot& slot) {
    return std::tuple(slot.cell[2], slot.cell[1], slot.cell[0], slot.order);
  });
  return slots;
}

template <class Real>
void SparseLists<Real>::for_each_cells(
    const std::function<void(const Index3&, unsigned)>& visit) const {
  for (std::size_t i = 0; i < runs_.items.size(); ++i)
    visit(runs_.values[i].cell, runs_.items[i].cells);
  for (const YeeValue& edge : edges_.values) visit(edge.cell, 1);
}

template class SparseLists<float>;
template class SparseLists<double>;

}  // namespace maxton::fdtd
