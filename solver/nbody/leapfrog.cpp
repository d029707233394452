// Decides where the steps are taken: on which device, and by which ranks.

#include "solver/nbody/leapfrog.hpp"

#include <cstring>
#include <string>

namespace maxton::nbody {
namespace {

std::unique_ptr<Leapfrog> make_on_device(Device device, const Ranks& ranks,
                                         const std::vector<Body>& bodies, Precision precision) {
  if constexpr (kBuiltWithCuda) {
    if (device == Device::cuda) return gpu::make_leapfrog(ranks, bodies, precision);
  }
  return cpu::make_leapfrog(ranks, bodies, precision);
}

Demand demand_on_device(Device device, int ranks, int bodies, Precision precision) {
  if constexpr (kBuiltWithCuda) {
    if (device == Device::cuda) return gpu::step_demand(ranks, bodies, precision);
  }
  return cpu::step_demand(ranks, bodies, precision);
}

/// The first rank steps alone, and tells the others what they ask for. If each stepped for itself,
/// those with different processors would round differently, and could come to different endings.
class OnFirstRank final : public Leapfrog {
 public:
  OnFirstRank(Device device, const Ranks& ranks, const std::vector<Body>& bodies,
              Precision precision)
      : ranks_(ranks),
        stepper_(ranks.is_first() ? make_on_device(device, Ranks{}, bodies, precision) : nullptr) {}

  void adopt(Layout layout) override {
    if (stepper_) stepper_->adopt(std::move(layout));
  }

  void take_steps(std::int64_t count, double step, bool measure) override {
    if (stepper_) stepper_->take_steps(count, step, measure);
  }

  Totals totals() override {
    const Totals own = stepper_ ? stepper_->totals() : Totals{};
    return from_first(std::span(&own, 1)).front();
  }

  std::span<const Body> bodies() override {
    bodies_ = from_first(stepper_ ? stepper_->bodies() : std::span<const Body>{});
    return bodies_;
  }

 private:
  template <class T>
  [[nodiscard]] std::vector<T> from_first(std::span<const T> own) const {
    const std::string bytes =
        ranks_.broadcast({reinterpret_cast<const char*>(own.data()), own.size_bytes()});
    std::vector<T> values(bytes.size() / sizeof(T));
    std::memcpy(static_cast<void*>(values.data()), bytes.data(), bytes.size());
    return values;
  }

  Ranks ranks_;
  std::unique_ptr<Leapfrog> stepper_;
  std::vector<Body> bodies_;
};

/// How many of the ranks share the pairs: all, or just one where there are too few to gain by it.
int working_ranks(Device device, int ranks, int bodies) {
  // With fewer bodies, adding up the ranks' sums takes about as long as all the pairs. The threads
  // and the card have no say in this, as they would then change the result's bits.
  const int fewest_to_share = device == Device::cuda ? 50'000 : 1'000;
  return bodies >= fewest_to_share ? ranks : 1;
}

}  // namespace

std::unique_ptr<Leapfrog> make_leapfrog(Device device, const Ranks& ranks,
                                        const std::vector<Body>& bodies, Precision precision) {
  if (working_ranks(device, ranks.size(), static_cast<int>(bodies.size())) < ranks.size()) {
    return std::make_unique<OnFirstRank>(device, ranks, bodies, precision);
  }
  return make_on_device(device, ranks, bodies, precision);
}

Demand step_demand(Device device, int ranks, int bodies, Precision precision) {
  constexpr double kSecondsPerPeer = 5e-6;
  constexpr double kSecondsPerSummedByte = 5e-10;
  const int working = working_ranks(device, ranks, bodies);
  Demand demand = demand_on_device(device, working, bodies, precision);
  if (working > 1) {
    const double bytes = static_cast<double>(sizeof(Pull<double>)) * bodies;
    demand.host_bytes += bytes;
    demand.seconds += kSecondsPerPeer * working + kSecondsPerSummedByte * bytes;
  }
  return demand;
}

}  // namespace maxton::nbody
