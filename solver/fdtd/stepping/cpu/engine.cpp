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
  const auto take_planes = [&](Range planes) {
    const FlushDenormals flush;
    for (int z = planes.begin; z < planes.end; ++z) work(IndexBox{box[0], box[1], Range{z, z + 1}});
  };
  // Even a team of one takes longer to start than a thin halo takes to copy.
  if (volume(box) < kWorthSharing) return take_planes(box[2]);
#pragma omp parallel for schedule(static)
  for (int z = box[2].begin; z < box[2].end; ++z) take_planes({z, z + 1});
}

struct Loops {
  static constexpr Memory kMemory = Memory::host;

  template <class Job>
  static void cells(const IndexBox& box, const Job& job) {
    for_each_plane(box, [&](const IndexBox& plane) { for_each_index(plane, job); });
  }
  template <class Real>
  static void finish(const SparseView<Real>& sparse, Real* fields, Real* record, Range rows) {
    const FlushDenormals flush;
    cpu::finish(sparse, fields, record, rows);
  }
  static void copy(void* to, const void* from, std::size_t bytes) {
    std::copy_n(static_cast<const std::byte*>(from), bytes, static_cast<std::byte*>(to));
  }
};

template <class Real>
class CpuEngine final : public Engine<Real> {
 public:
  CpuEngine(Model<Real> model, EngineSettings settings)
      : settings_(std::move(settings)),
        space_(std::move(model), settings_, loops_),
        outbox_(Memory::host, settings_.halo.values_sent),
        inbox_(Memory::host, settings_.ranks.size() > 1 ? settings_.halo.values_received : 0) {
    for (const FrameLayout& frame : settings_.frames) {
      pools_.emplace_back(Memory::host, frame.values());
    }
  }

  std::span<const Real> advance(int steps, const SignalSource& source) override {
    const Domain& domain = space_.domain();
    space_.prepare(steps, source);
    for (int done = 0; done < steps;) {
      const int left = steps - done;
      const int depth = ceil_div(left, ceil_div(left, domain.depth));
      if (settings_.scheme == Scheme::two_pass) {
        space_.step_in_two_passes(done);
      } else {
        for (int part = 0; part < domain.parts; ++part)
          sweep(domain, space_.work(part).after(done), depth);
      }
      refill_halos();
      done += depth;
    }
    return space_.record(steps);
  }

  [[nodiscard]] View3D<Real> fields(int part) const override {
    return space_.state().view(part).fields;
  }
  [[nodiscard]] const Model<Real>& model() const override { return space_.model(); }

  Norms measure(const IndexBox& cells) override {
    std::vector<Norms> planes(cells[2].size());
    for_each_plane(cells, [&](const IndexBox& plane) {
      Norms& norms = planes[plane[2].begin - cells[2].begin];
      for (int part = 0; part < space_.parts(); ++part)
        norms = norms + cpu::measure(fields(part), plane);
    });
    return sum(planes);
  }

  Capture<Real> capture(int frame) override {
    std::shared_ptr<Real> values = pools_[frame].borrow();
    const FrameLayout& layout = settings_.frames[frame];
    const SampleFrame<Real> job = space_.sampler(layout, values.get());
    for_each_plane(layout.points, [&](const IndexBox& plane) { sample(job, plane); });
    return {std::move(values), [] {}};
  }

  void copy(const Parcel& parcel, std::span<Real> values, Direction direction) override {
    for_each_plane(parcel.cells, [&](const IndexBox& plane) {
      for (int y = plane[1].begin; y < plane[1].end; ++y) {
        parcel.copy(parts_, values.data(), direction, {plane[0].begin, y, plane[2].begin},
                    plane[0].size());
      }
    });
  }

  void copy_sparse(std::span<Real> values, Direction direction) override {
    space_.copy_sparse(values, direction);
  }

  void refill_halos() override {
    const HaloPlan& halo = settings_.halo;
    if (halo.links.empty()) return;
    for (const Parcel& parcel : halo.outgoing) copy(parcel, outbox_.span(), Direction::pack);
    space_.complete_outbox(outbox_.data());
    const std::span<Real> inbox = trade();
    for (const Parcel& parcel : halo.incoming) copy(parcel, inbox, Direction::unpack);
    space_.unpack_sparse(inbox.data());
  }

 private:
  std::span<Real> trade() {
    if (settings_.ranks.size() == 1) return outbox_.span();
    std::vector<Message> sends;
    std::vector<Message> receives;
    for (const auto& [peer, sent, received] : settings_.halo.links) {
      if (peer == settings_.ranks.rank()) {
        std::copy_n(outbox_.data() + sent.offset, sent.count, inbox_.data() + received.offset);
        continue;
      }
      sends.push_back({peer, sent.bytes_in(outbox_.data())});
      receives.push_back({peer, received.bytes_in(inbox_.data())});
    }
    settings_.ranks.exchange(sends, receives);
    return inbox_.span();
  }

  EngineSettings settings_;
  Loops loops_;
  Workspace<Real, Loops> space_;
  PartViews<Real> parts_ = space_.state().parts();
  Buffer<Real> outbox_;
  Buffer<Real> inbox_;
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
