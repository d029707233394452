#pragma once

// Work on one item of a sparse list. Each back end runs these over a range with its own loop.

#include "solver/fdtd/stepping/sparse.hpp"

namespace maxton::fdtd {

/// Takes a filter through one step, for kLanes edges side by side: ε∞ ΔE + loss Ē + ΔP = curl.
/// Replaces each curl by ΔE. The values of one edge's memory lie kStride apart.
template <int kLanes, int kStride, class Real>
MAXTON_INLINE void respond(const SparseView<Real>& sparse, const Filter<Real>& filter,
                           Real* __restrict__ memory, Real* __restrict__ curl) {
  constexpr Real kHalf = 0.5;
  const Real loss = filter.loss;
  const Real gain = filter.gain;
  const Range poles = filter.poles;
  std::array<Real, kLanes> field;
  for (int i = 0; i < kLanes; ++i) {
    field[i] = memory[i];
    curl[i] = NegMulAdd(loss, field[i], curl[i]);
  }
  // Each pole moves as if E stayed as it is, and then by what E's change adds.
  Real* state = memory + kStride;
  for (int pole = poles.begin; pole < poles.end; ++pole, state += 2 * kStride) {
    const auto [number, share] = sparse.shares[pole];
    const auto [give, stiffness, drag, carry, push] = sparse.oscillators[number];
    for (int i = 0; i < kLanes; ++i) {
      const Real place = state[i];
      const Real velocity = state[kStride + i];
      const Real kick = give * NegMulAdd(drag, velocity, NegMulAdd(stiffness, place, field[i]));
      curl[i] = NegMulAdd(share, MulAdd(carry, velocity, push * kick), curl[i]);
      state[i] = place + MulAdd(kHalf, kick, velocity);
      state[kStride + i] = velocity + kick;
    }
  }
  for (int i = 0; i < kLanes; ++i) {
    curl[i] *= gain;
    memory[i] = field[i] + curl[i];
  }
  state = memory + kStride;
  for (int pole = poles.begin; pole < poles.end; ++pole, state += 2 * kStride) {
    const Real give = kHalf * sparse.oscillators[sparse.shares[pole].oscillator].give;
    for (int i = 0; i < kLanes; ++i) {
      const Real kick = give * curl[i];
      state[i] = MulAdd(kHalf, kick, state[i]);
      state[kStride + i] += kick;
    }
  }
}

/// Adds what some listed filters answer to `sum`.
template <class Real>
MAXTON_INLINE Real add_answers(const SparseView<Real>& sparse, Range filters, Real curl, Real sum) {
  for (int number = filters.begin; number < filters.end; ++number) {
    const Filter<Real> filter = sparse.filters[number];
    Real change = curl;
    respond<1, 1>(sparse, filter, sparse.filter_memory + filter.memory, &change);
    sum = MulAdd(filter.weight, change, sum);
  }
  return sum;
}

/// An item is kLanes cells of a run: the whole of it for a CPU's vectors, or one for a GPU's
/// thread.
template <class Real, int kLanes>
struct FinishRun {
  static constexpr int kItemsPerRun = kBrickWidth / kLanes;

  SparseView<Real> sparse;
  Real* fields;

  MAXTON_INLINE void operator()(std::int64_t item) const {
    const Run run = sparse.runs.items[item / kItemsPerRun];
    const int first = static_cast<int>(item % kItemsPerRun) * kLanes;
    const unsigned cells = run.cells >> first;
    if (kLanes == 1 && (cells & 1) == 0) return;
    Real* __restrict__ field = fields + run.offset + first;
    Real* __restrict__ memory = sparse.run_memory + run.memory + first;
    constexpr unsigned kAll = (1U << kLanes) - 1;
    const bool whole = (cells & kAll) == kAll;
    std::array<Real, kLanes> curl{};
    if (whole) {
      for (int i = 0; i < kLanes; ++i) curl[i] = field[i];
    } else {
      for (int i = 0; i < kLanes; ++i) curl[i] = (cells >> i & 1) != 0 ? field[i] : 0;
    }
    respond<kLanes, kBrickWidth>(sparse, sparse.filters[run.filter], memory, curl.data());
    if (whole) {
      for (int i = 0; i < kLanes; ++i) field[i] = memory[i];
      return;
    }
    for (int i = 0; i < kLanes; ++i) {
      if ((cells >> i & 1) != 0) field[i] = memory[i];
    }
  }
};

/// What drives a listed edge: its curl, less the current that it conducts.
template <class Real>
MAXTON_INLINE Real net_curl(const SparseView<Real>& sparse, const Real* fields, std::int64_t edge) {
  const ListedEdge<Real>& listed = sparse.edges.items[edge];
  return NegMulAdd(listed.loss, sparse.previous[edge], fields[listed.offset]);
}

template <class Real>
struct CoupleAtNode {
  SparseView<Real> sparse;
  const Real* fields;

  MAXTON_INLINE void operator()(std::int64_t item) const {
    const ListedNode<Real>& node = sparse.nodes.items[item];
    const auto mean = [&](int below) {
      return MulAdd(node.weights[below], net_curl(sparse, fields, node.edges[below]),
                    node.weights[below + 1] * net_curl(sparse, fields, node.edges[below + 1]));
    };
    const Real x = mean(0);
    const Real y = mean(2);
    const Real z = mean(4);
    Real* terms = sparse.terms + 3 * (item + 1);
    if (node.filters.empty()) {
      const auto [yz, zx, xy] = node.coupling;
      terms[0] = MulAdd(xy, y, zx * z);
      terms[1] = MulAdd(yz, z, xy * x);
      terms[2] = MulAdd(zx, x, yz * y);
      return;
    }
    const std::array<Real, 3> tangent = node.coupling;
    const std::array<Real, 3> normal = node.normal;
    std::array<Real, 3> third;
    for (int a = 0; a < 3; ++a) {
      third[a] = NegMulAdd(normal[(a + 2) % 3], tangent[(a + 1) % 3],
                           normal[(a + 1) % 3] * tangent[(a + 2) % 3]);
    }
    const auto answer = [&](const std::array<Real, 3>& along, Range filters) {
      return add_answers(sparse, filters, MulAdd(along[0], x, MulAdd(along[1], y, along[2] * z)),
                         Real{0});
    };
    const auto [first, end] = node.filters;
    const Real on_tangent = answer(tangent, {first, first + 2});
    const Real on_third = answer(third, {first + 2, first + 4});
    const Real on_normal = answer(normal, {first + 4, end});
    for (int a = 0; a < 3; ++a) {
      terms[a] = MulAdd(tangent[a], on_tangent, MulAdd(third[a], on_third, normal[a] * on_normal));
    }
  }
};

template <class Real>
struct FinishEdge {
  SparseView<Real> sparse;
  Real* fields;

  MAXTON_INLINE void operator()(std::int64_t item) const {
    const ListedEdge<Real>& edge = sparse.edges.items[item];
    const Real curl = net_curl(sparse, fields, item);
    const Real shared = sparse.terms[edge.terms[0]] + sparse.terms[edge.terms[1]];
    const Real field = sparse.previous[item] +
                       add_answers(sparse, edge.filters, curl, MulAdd(edge.gain, curl, shared));
    sparse.previous[item] = field;
    fields[edge.offset] = field;
  }
};

template <class Real>
struct RecordLate {
  const LateRecord* records;
  const Real* fields;
  Real* row;

  MAXTON_INLINE void operator()(std::int64_t item) const {
    row[records[item].column] = fields[records[item].offset];
  }
};

/// Finishes the E of some rows. `loop(first, end, job)` does a job on each item.
template <int kLanes, class Real, class Loop>
void finish_rows(const SparseView<Real>& sparse, Real* fields, Real* record, Range rows,
                 const Loop& loop) {
  const auto each = [&](Range items, std::int64_t parts, const auto& job) {
    if (!items.empty()) loop(parts * items.begin, parts * items.end, job);
  };
  each(sparse.runs.in(rows), kBrickWidth / kLanes, FinishRun<Real, kLanes>{sparse, fields});
  each(sparse.nodes.in(rows), 1, CoupleAtNode<Real>{sparse, fields});
  each(sparse.edges.in(rows), 1, FinishEdge<Real>{sparse, fields});
  each(sparse.records.in(rows), 1, RecordLate<Real>{sparse.records.items, fields, record});
}

}  // namespace maxton::fdtd
