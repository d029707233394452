#include "solver/nbody/failures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "solver/nbody/groups.hpp"

namespace maxton::nbody {
namespace {

/// The two bodies that move fastest, which after a botched encounter are those that met.
std::string name_fastest(std::span<const Body> bodies) {
  std::vector<int> ids(bodies.size());
  std::iota(ids.begin(), ids.end(), 0);
  const auto named = std::min<std::ptrdiff_t>(2, std::ssize(ids));
  std::ranges::partial_sort(ids, ids.begin() + named, std::greater{}, [&bodies](int id) {
    return dot(bodies[id].velocity, bodies[id].velocity);
  });
  ids.resize(named);
  std::ranges::sort(ids);
  return name_bodies(ids);
}

}  // namespace

Ending overflow(std::span<const Body> bodies, double time) {
  const std::vector<int> ids = non_finite_bodies(bodies);
  const std::string what =
      ids.empty() ? "the energy or angular momentum, led by " + name_fastest(bodies) + ","
                  : "the state of " + name_bodies(ids);
  return {"non_finite", fmt::format("{} is not finite at time {:g}; check the units of the "
                                    "masses, positions, velocities and time.step",
                                    what, time)};
}

Ending lost_energy(std::span<const Body> bodies, double time, double energy_error) {
  return {"energy_error",
          fmt::format("the energy is off by {:.3g} % at time {:g}, so the orbits are wrong: the "
                      "step is too long for a close encounter (the fastest are now {}); shorten "
                      "time.step, or raise gravity.softening",
                      100 * energy_error, time, name_fastest(bodies))};
}

}  // namespace maxton::nbody
