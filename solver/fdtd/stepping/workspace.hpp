#pragma once

#include "solver/fdtd/stepping/engine.hpp"
#include "solver/fdtd/stepping/sparse_jobs.hpp"

namespace maxton::fdtd {

/// What stepping the real part of the fields takes, or the imaginary part.
template <class Real>
struct Work {
  StateView<Real> state;
  Lattice<Real> lattice;
  SparseView<Real> sparse;
  Signals<Real> signals;

  [[nodiscard]] Work after(int steps) const {
    return {state, lattice, sparse, signals.after(steps)};
  }
};

/// A model and its state in one device's memory, with the work that is the same on every device.
///
/// `Loops` has the device's `kMemory`, and runs jobs in order: `cells(box, job)`,
/// `finish(sparse, fields, record, rows)` for finish_rows, and `copy(to, from, bytes)`.
template <class Real, class Loops>
class Workspace {
 public:
  Workspace(Model<Real> model, const EngineSettings& settings, const Loops& loops)
      : loops_(loops),
        model_(std::move(model)),
        parts_(domain().parts),
        lattice_(model_.lattice(placer())),
        sparse_(model_.sparse().view(placer())),
        state_(Loops::kMemory, domain()),
        sparse_state_(Loops::kMemory, parts_ * model_.sparse().values()),
        terms_(Loops::kMemory, model_.sparse().terms()),
        host_samples_(model_.drive().samples()),
        samples_(Loops::kMemory, host_samples_.size()),
        drive_(Loops::kMemory,
               (settings.most_steps + std::size_t{1}) * parts_ * model_.drive().columns()),
        record_(Loops::kMemory == Memory::host ? Memory::host : Memory::pinned,
                std::size_t{1} * settings.most_steps * parts_ * model_.record_columns()),
        mix_{placer()(model_.drive().taps()),
             placer()(model_.drive().starts()),
             samples_.data(),
             drive_.data(),
             model_.drive().columns(),
             parts_},
        most_steps_(settings.most_steps),
        picked_out_(placed(settings.halo.picked_out)),
        picked_in_(placed(settings.halo.picked_in)),
        turns_(placed(settings.halo.turns)),
        longest_turn_(settings.halo.longest_turn) {}

  [[nodiscard]] const Model<Real>& model() const { return model_; }
  [[nodiscard]] const Domain& domain() const { return model_.domain(); }
  [[nodiscard]] int parts() const { return parts_; }
  [[nodiscard]] State<Real>& state() { return state_; }
  [[nodiscard]] const State<Real>& state() const { return state_; }

  [[nodiscard]] Work<Real> work(int part) const {
    const int recorded = model_.record_columns();
    return {state_.view(part),
            lattice_,
            model_.sparse().with_state(
                sparse_, sparse_state_.data() + part * model_.sparse().values(), terms_.data()),
            {drive_.data() + part * mix_.columns, record_.data() + part * recorded,
             parts_ * mix_.columns, parts_ * recorded}};
  }

  /// Makes the drive's rows for a stretch, and one more for the frames that may follow it.
  void prepare(int steps, const SignalSource& source) {
    lattice_.upcoming_drive = work(0).signals.after(steps).drive;
    const bool was_driven = is_driven_;
    is_driven_ = model_.drive().sample(steps + 1, source, host_samples_);
    if (!is_driven_ && !was_driven) return;
    if (!is_driven_) std::ranges::fill(host_samples_, 0);
    loops_.copy(samples_.data(), host_samples_.data(), samples_.bytes());
    const int rows = (is_driven_ ? steps : most_steps_) + 1;
    loops_.cells({{{0, mix_.columns}, {0, parts_}, {0, rows}}}, mix_);
  }
  [[nodiscard]] std::span<const Real> record(int steps) const {
    return record_.span().first(std::size_t{1} * steps * parts_ * model_.record_columns());
  }

  /// The plain Yee update, in place.
  void step_in_two_passes(int step) const {
    const IndexBox faces = domain().needed(1);
    const IndexBox edges = domain().lag > 0 ? faces : domain().owned;
    for (int part = 0; part < parts_; ++part) {
      const Work<Real> now = work(part).after(step);
      loops_.cells(faces, UpdateField<Real, kMagnetic>{now.state, now.lattice, now.signals});
      loops_.cells(edges, UpdateField<Real, kElectric>{now.state, now.lattice, now.signals});
      finish(now);
    }
  }
  void finish(const Work<Real>& now) const {
    const IndexBox& reach = domain().reach;
    loops_.finish(now.sparse, now.state.fields.data, now.signals.record,
                  Range{0, reach[1].size() * reach[2].size()});
  }

  [[nodiscard]] SampleFrame<Real> sampler(const FrameLayout& layout, Real* frame) const {
    return {state_.view(0).fields, lattice_, layout, frame};
  }

  /// Adds the sparse state to an outbox that has its parcels, and gives all of it its Bloch phase.
  void complete_outbox(Real* outbox) const {
    constexpr int kValues = Loops::kMemory == Memory::host ? 4096 : 1;
    pick(picked_out_, outbox, Direction::pack);
    loops_.cells(
        {{{0, ceil_div(longest_turn_, kValues)}, {0, static_cast<int>(turns_.size())}, {0, 1}}},
        TurnPhase<Real, kValues>{turns_.data(), outbox});
  }
  void unpack_sparse(Real* inbox) const { pick(picked_in_, inbox, Direction::unpack); }

  void copy_sparse(std::span<Real> values, Direction direction) const {
    Real* const stored = sparse_state_.data();
    const bool packs = direction == Direction::pack;
    loops_.copy(packs ? values.data() : stored, packs ? stored : values.data(),
                values.size_bytes());
  }

 private:
  template <class T>
  std::span<const T> placed(std::span<const T> table) {
    if (Loops::kMemory == Memory::host || table.empty()) return table;
    tables_.push_back(Buffer<std::byte>::on_gpu(std::as_bytes(table)));
    return {reinterpret_cast<const T*>(tables_.back().data()), table.size()};
  }
  template <class T>
  std::span<const T> placed(const std::vector<T>& table) {
    return placed(std::span<const T>(table));
  }
  auto placer() {
    return [this](const auto& table) {
      const auto* values = table.data();
      return this->placed(std::span(values, table.size())).data();
    };
  }

  void pick(std::span<const Pick> picks, Real* buffer, Direction direction) const {
    loops_.cells({{{0, static_cast<int>(picks.size())}, {0, 1}, {0, 1}}},
                 CopyPicked<Real>{picks.data(), sparse_state_.data(), buffer, direction});
  }

  const Loops& loops_;
  Model<Real> model_;
  int parts_;
  std::vector<Buffer<std::byte>> tables_;
  Lattice<Real> lattice_;
  SparseView<Real> sparse_;
  State<Real> state_;
  Buffer<Real> sparse_state_;
  Buffer<Real> terms_;
  std::vector<Real> host_samples_;
  Buffer<Real> samples_;
  Buffer<Real> drive_;
  /// A GPU writes this straight to the host, so that it never queues behind a frame's copy.
  Buffer<Real> record_;
  MixDrive<Real> mix_;
  int most_steps_;
  bool is_driven_ = false;
  /// On the CPU these lie in the settings, which must outlive the workspace.
  std::span<const Pick> picked_out_;
  std::span<const Pick> picked_in_;
  std::span<const PhaseTurn> turns_;
  int longest_turn_;
};

}  // namespace maxton::fdtd
