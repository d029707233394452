#include "solver/fdtd/stepping/cpu/engine.hpp"

#include "solver/core/buffer_pool.hpp"
#include "solver/core/flush_denormals.hpp"
#include "solver/fdtd/stepping/cpu/sweep.hpp"

namespace maxton::fdtd::cpu {
namespace {

/// Shares a box among the threads, a plane at a time.
template <class Work>
void for_each_plane(const IndexBox& box, const Work& work) {
  constexpr std::int64_t kWorthSharing = 1 << 15;
#pragma omp parallel for schedule(static) if (volume(box) >= kWorthSharing)
  for (int z = box[2].begin; z < box[2].end; ++z) {
    const FlushDenormals flush;
    work(IndexBox{box[0], box[1], Range{z, z + 1}});
  }
}

constexpr auto kRun = [](const IndexBox& box, const auto& job) {
  for_each_plane(box, [&](const IndexBox& plane) { for_each_index(plane, job); });
};

template <class Real>
class CpuEngine final : public Engine<Real> {
 public:
  CpuEngine(Model<Real> model, const EngineSettings& settings)
      : model_(std::move(model)),
        settings_(settings),
        lattice_(model_.lattice()),
        state_(Memory::host, model_.domain()),
        outbox_(Memory::host, settings.halo.values_sent),
        inbox_(Memory::host, settings.halo.values_received) {
    for (const FrameLayout& frame : settings.frames) {
      pools_.emplace_back(Memory::host, frame.values());
    }
  }

  std::span<const Real> advance(int steps, const SignalSource& source) override {
    const std::vector<Real> drive = model_.drive(steps, source);
    const Domain& domain = model_.domain();
    Signals<Real> signals = model_.signals(drive.data(), nullptr);
    record_.resize(static_cast<std::size_t>(steps) * signals.record_columns);
    signals.record = record_.data();
    for (int done = 0; done < steps;) {
      const int left = steps - done;
      const int depth = ceil_div(left, ceil_div(left, domain.halo));
      if (settings_.scheme == Scheme::two_pass) {
        step_in_two_passes(domain, state_, lattice_, signals.after(done), kRun);
      } else {
        sweep(domain, state_.view(), lattice_, signals.after(done), depth);
      }
      refill_halos();
      done += depth;
    }
    return record_;
  }

  [[nodiscard]] View3D<Real> fields(int /*part*/) const override { return state_.view().fields; }

  Norms measure(const IndexBox& cells) override {
    std::vector<Norms> planes(cells[2].size());
    for_each_plane(cells, [&](const IndexBox& plane) {
      planes[plane[2].begin - cells[2].begin] = cpu::measure(state_.view().fields, plane);
    });
    return sum(planes);
  }

  Capture<Real> capture(int frame) override {
    std::shared_ptr<Real> values = pools_[frame].borrow();
    const FrameLayout& layout = settings_.frames[frame];
    const SampleFrame<Real> job{state_.view().fields, lattice_, layout, values.get()};
    for_each_plane(layout.points, [&](const IndexBox& plane) { sample(job, plane); });
    return {std::move(values), [] {}};
  }

  void copy(const Parcel& parcel, std::span<Real> values, Direction direction) override {
    const PartViews<Real> parts = state_.parts();
    for_each_plane(parcel.cells, [&](const IndexBox& plane) {
      for (int y = plane[1].begin; y < plane[1].end; ++y) {
        parcel.copy(parts, values.data(), direction, {plane[0].begin, y, plane[2].begin},
                    plane[0].size());
      }
    });
  }

  void refill_halos() override {
    const HaloPlan& halo = settings_.halo;
    for (const Parcel& parcel : halo.outgoing) copy(parcel, outbox_.span(), Direction::pack);
    std::vector<Message> sends;
    std::vector<Message> receives;
    for (const auto& [peer, sent, received] : halo.links) {
      if (peer == settings_.ranks.rank()) {
        std::copy_n(outbox_.data() + sent.offset, sent.count, inbox_.data() + received.offset);
        continue;
      }
      sends.push_back({peer, sent.bytes_in(outbox_.data())});
      receives.push_back({peer, received.bytes_in(inbox_.data())});
    }
    settings_.ranks.exchange(sends, receives);
    for (const Parcel& parcel : halo.incoming) copy(parcel, inbox_.span(), Direction::unpack);
  }

 private:
  Model<Real> model_;
  EngineSettings settings_;
  Lattice<Real> lattice_;
  State<Real> state_;
  Buffer<Real> outbox_;
  Buffer<Real> inbox_;
  std::vector<Real> record_;
  std::vector<BufferPool<Real>> pools_;
};

}  // namespace

template <class Real>
std::unique_ptr<Engine<Real>> make_engine(Model<Real> model, const EngineSettings& settings) {
  return std::make_unique<CpuEngine<Real>>(std::move(model), settings);
}

template std::unique_ptr<Engine<float>> make_engine(Model<float>, const EngineSettings&);
template std::unique_ptr<Engine<double>> make_engine(Model<double>, const EngineSettings&);

}  // namespace maxton::fdtd::cpu
