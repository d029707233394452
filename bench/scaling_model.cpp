// Prints a model of how the open scene scales over GPUs, as a Markdown table. The halo sizes are
// the solver's own; the times follow from them and from the rates given.

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "solver/fdtd/stepping/cuda/tile.hpp"
#include "solver/fdtd/stepping/halo.hpp"

namespace maxton::fdtd {
namespace {

Grid open_cube(int side) {
  Scene scene;
  scene.spacing = Vec3{1, 1, 1};
  scene.region.size.fill(side - 2 * scene.pml_cells);
  return make_grid(scene);
}

void print_row(const Grid& grid, int ranks, double card_rate, double link_rate) {
  const Decomposition decomposition(grid, ranks);
  double cells = 0;
  double bytes = 0;
  for (int rank = 0; rank < ranks; ++rank) {
    const HaloPlan halo(grid, decomposition, rank, gpu::kSweepDepth);
    cells = std::max(cells, static_cast<double>(volume(decomposition.owned_by(rank))));
    bytes = std::max(bytes, sizeof(float) * static_cast<double>(halo.values_sent));
  }
  const double stepping = gpu::kSweepDepth * cells / card_rate;
  const double sending = bytes / link_rate;
  const double billions = gpu::kSweepDepth * static_cast<double>(grid.cells()) / 1e9;
  const auto& [x, y, z] = decomposition.parts();
  fmt::print("| {} | {} x {} x {} | {:.0f} | {:.1f} | {:.1f} | {:.0f} to {:.0f} |\n", ranks, x, y,
             z, bytes / 1e6, 1e3 * stepping, 1e3 * sending, billions / (stepping + sending),
             billions / std::max(stepping, sending));
}

}  // namespace
}  // namespace maxton::fdtd

int main(int count, char** words) {
  if (count != 4) {
    fmt::print(stderr,
               "Usage: scaling_model CELLS_A_SIDE GCELLS_A_SECOND_A_CARD GBYTES_A_SECOND_A_LINK\n");
    return 2;
  }
  const maxton::fdtd::Grid grid = maxton::fdtd::open_cube(std::stoi(words[1]));
  fmt::print("| GPUs | Split | Halo, MB a sweep | Stepping, ms | Sending, ms | Gcells/s |\n");
  fmt::print("|---|---|---|---|---|---|\n");
  for (int ranks = 1; ranks <= 64; ranks *= 2) {
    maxton::fdtd::print_row(grid, ranks, 1e9 * std::stod(words[2]), 1e9 * std::stod(words[3]));
  }
}
