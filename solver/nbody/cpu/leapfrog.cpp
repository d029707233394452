#include "solver/nbody/leapfrog.hpp"

#include "solver/nbody/cpu/forces.hpp"
#include "solver/nbody/rank_sum.hpp"

namespace maxton::nbody::cpu {
namespace {

class CpuLeapfrog final : public Leapfrog {
 public:
  CpuLeapfrog(const Ranks& ranks, const std::vector<Body>& bodies, Precision precision)
      : bodies_(bodies),
        points_(bodies.size()),
        pulls_(bodies.size()),
        forces_(static_cast<int>(bodies.size()), precision, share_of(ranks)),
        rank_sum_(ranks) {}

  void adopt(Layout layout) override { layout_ = std::move(layout); }

  void take_steps(std::int64_t count, double step, bool measure) override {
    const PairUnits units = layout_.units;
    PairOptions options = layout_.options;
    for (std::int64_t left = count; left > 0; --left) {
      for (std::size_t slot = 0; slot < bodies_.size(); ++slot) {
        open_step(body_in(slot), step);
        points_[slot] = units.point(body_in(slot));
      }
      options.with_depth = measure && left == 1;
      forces_.evaluate(points_, options, pulls_);
      if (rank_sum_.is_needed()) rank_sum_(pull_values());
      for (std::size_t slot = 0; slot < bodies_.size(); ++slot) {
        close_step(body_in(slot), units.acceleration(pulls_[slot]), step);
      }
    }
  }

  Totals totals() override {
    Totals totals;
    for (std::size_t slot = 0; slot < bodies_.size(); ++slot) {
      totals.add(totals_of(body_in(slot), layout_.units.potential(pulls_[slot])));
    }
    return totals;
  }

  std::span<const Body> bodies() override { return bodies_; }

 private:
  Body& body_in(std::size_t slot) { return bodies_[layout_.order[slot]]; }

  std::span<double> pull_values() { return {&pulls_.front().x, pulls_.size() * kPullComponents}; }

  std::vector<Body> bodies_;
  Layout layout_;
  std::vector<Point<double>> points_;
  std::vector<Pull<double>> pulls_;
  Forces forces_;
  RankSum rank_sum_;
};

}  // namespace

std::unique_ptr<Leapfrog> make_leapfrog(const Ranks& ranks, const std::vector<Body>& bodies,
                                        Precision precision) {
  return std::make_unique<CpuLeapfrog>(ranks, bodies, precision);
}

Demand step_demand(int ranks, int bodies, Precision precision) {
  constexpr double kSecondsPerBody = 2e-8;
  constexpr double kBytesPerBody =
      sizeof(Body) + sizeof(Point<double>) + (1 + 2 * Forces::kRoundsAtOnce) * sizeof(Pull<double>);
  const double core_rate = precision == Precision::float32 ? 8e9 : 4e9;
  const double rate = core_rate * Forces::useful_threads(bodies) * ranks;
  return {.host_bytes = kBytesPerBody * bodies,
          .gpu_bytes = 0,
          .seconds = bodies * (kSecondsPerBody + bodies / rate)};
}

}  // namespace maxton::nbody::cpu
