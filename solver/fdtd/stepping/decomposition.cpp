#include "solver/fdtd/stepping/decomposition.hpp"

#include <fmt/core.h>

#include <limits>
#include <tuple>

#include "solver/core/errors.hpp"
#include "solver/fdtd/stepping/bricks.hpp"

namespace maxton::fdtd {
namespace {

/// A halo across x is made of short runs, and one across z of whole planes.
constexpr Vec3 kCostOfCut = {3, 1.1, 1};

/// Cuts across x keep whole vectors where they can, and always a GPU thread's pair of cells.
int grain_of(int axis, int cells, int parts) {
  if (axis > 0) return 1;
  return cells >= 2 * kBrickWidth * parts ? kBrickWidth : 2;
}

}  // namespace

Decomposition::Decomposition(const Grid& grid, int ranks) : live_(grid.live()) {
  double least = std::numeric_limits<double>::infinity();
  for (int x = 1; x <= ranks; ++x) {
    for (int y = 1; ranks % x == 0 && y <= ranks / x; ++y) {
      const Index3 parts = {x, y, ranks / x / y};
      bool fits = x * y * parts[2] == ranks;
      double surface = 0;
      for (int a = 0; a < 3; ++a) {
        fits =
            fits && parts[a] <= ceil_div(live_[a].size(), grain_of(a, live_[a].size(), parts[a]));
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
    const int grain = grain_of(a, live_[a].size(), parts_[a]);
    const std::int64_t grains = ceil_div(live_[a].size(), grain);
    const auto cut = [&](int part) { return static_cast<int>(part * grains / parts_[a]) * grain; };
    const int part = rank % parts_[a];
    owned[a] = Range{cut(part), cut(part + 1)} & live_[a];
    rank /= parts_[a];
  }
  return owned;
}

}  // namespace maxton::fdtd
