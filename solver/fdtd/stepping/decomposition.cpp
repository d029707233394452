#include "solver/fdtd/stepping/decomposition.hpp"

#include <fmt/core.h>

#include <limits>
#include <tuple>

#include "solver/core/errors.hpp"
#include "solver/fdtd/stepping/bricks.hpp"

namespace maxton::fdtd {
namespace {

/// Cuts across x keep vectors whole.
constexpr Index3 kGrain = {kBrickWidth, 1, 1};
/// A halo across x is made of short runs, and one across z of whole planes.
constexpr Vec3 kCostOfCut = {3, 1.1, 1};

}  // namespace

Decomposition::Decomposition(const Grid& grid, int ranks) : live_(grid.live()) {
  double least = std::numeric_limits<double>::infinity();
  for (int x = 1; x <= ranks; ++x) {
    for (int y = 1; ranks % x == 0 && y <= ranks / x; ++y) {
      const Index3 parts = {x, y, ranks / x / y};
      bool fits = x * y * parts[2] == ranks;
      double surface = 0;
      for (int a = 0; a < 3; ++a) {
        fits = fits && parts[a] <= ceil_div(live_[a].size(), kGrain[a]);
        surface += kCostOfCut[a] * (parts[a] - 1) / live_[a].size();
      }
      if (fits && surface < least) std::tie(least, parts_) = std::pair(surface, parts);
    }
  }
  if (this->ranks() != ranks) {
    const auto [x, y, z] = grid.stated_axes();
    throw SceneError(
        "grid.size",
        fmt::format("a grid of {} x {} x {} cells cannot be split over {} ranks; use fewer",
                    x.cells, y.cells, z.cells, ranks));
  }
}

IndexBox Decomposition::owned_by(int rank) const {
  IndexBox owned;
  for (int a = 0; a < 3; ++a) {
    const std::int64_t grains = ceil_div(live_[a].size(), kGrain[a]);
    const auto cut = [&](int part) {
      return static_cast<int>(part * grains / parts_[a]) * kGrain[a];
    };
    const int part = rank % parts_[a];
    owned[a] = Range{cut(part), cut(part + 1)} & live_[a];
    rank /= parts_[a];
  }
  return owned;
}

}  // namespace maxton::fdtd
