#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/core/simulation.hpp"
#include "solver/nbody/body.hpp"
#include "solver/nbody/layout.hpp"

namespace maxton::nbody {

/// Kick-drift-kick steps on the device that holds the bodies. On several ranks, all members are
/// collective and give the same answers everywhere.
class Leapfrog {
 public:
  virtual ~Leapfrog() = default;

  /// Must come before the first step.
  virtual void adopt(Layout layout) = 0;

  /// Takes `count` steps; a step of zero just evaluates the forces. With `measure`, the last
  /// evaluation also sums the potential, which does not change the orbit.
  virtual void take_steps(std::int64_t count, double step, bool measure) = 0;

  /// Valid straight after steps that were measured.
  [[nodiscard]] virtual Totals totals() = 0;

  /// In input order; valid until the next step.
  [[nodiscard]] virtual std::span<const Body> bodies() = 0;
};

std::unique_ptr<Leapfrog> make_leapfrog(Device device, const Ranks& ranks,
                                        const std::vector<Body>& bodies, Precision precision);

/// The memory and time that one step takes on each rank.
Demand step_demand(Device device, int ranks, int bodies, Precision precision);

// The back ends, which share the pairs among all the ranks that they are given.

namespace cpu {
std::unique_ptr<Leapfrog> make_leapfrog(const Ranks& ranks, const std::vector<Body>& bodies,
                                        Precision precision);
Demand step_demand(int ranks, int bodies, Precision precision);
}  // namespace cpu

/// Defined only if kBuiltWithCuda.
namespace gpu {
std::unique_ptr<Leapfrog> make_leapfrog(const Ranks& ranks, const std::vector<Body>& bodies,
                                        Precision precision);
Demand step_demand(int ranks, int bodies, Precision precision);
}  // namespace gpu

}  // namespace maxton::nbody
