#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "solver/core/simulation.hpp"
#include "solver/nbody/body.hpp"
#include "solver/nbody/layout.hpp"

namespace maxton::nbody {

/// Kick-drift-kick steps on the device that holds the bodies.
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

// Each back end offers its integrator, and the memory and time that one step takes with it.

namespace cpu {
std::unique_ptr<Leapfrog> make_leapfrog(const std::vector<Body>& bodies, Precision precision);
Demand step_demand(int bodies, Precision precision);
}  // namespace cpu

/// Defined only if kBuiltWithCuda.
namespace gpu {
std::unique_ptr<Leapfrog> make_leapfrog(const std::vector<Body>& bodies, Precision precision);
Demand step_demand(int bodies, Precision precision);
}  // namespace gpu

}  // namespace maxton::nbody
