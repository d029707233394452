#include "solver/fdtd/symmetry.hpp"

namespace maxton::fdtd {

Grid stepped_part(const Scene& /*scene*/, const Grid& grid, const Media& /*media*/,
                  const Sources& /*sources*/) {
  return grid;
}

}  // namespace maxton::fdtd
