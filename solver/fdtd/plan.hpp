#pragma once

#include <memory>

#include "solver/core/simulation.hpp"
#include "solver/fdtd/grid.hpp"
#include "solver/fdtd/stepping/scheme.hpp"

namespace maxton::fdtd {

/// Choices that the solver makes by itself, and that tests overrule.
struct Numerics {
  std::optional<Scheme> scheme{};
  double courant = kCourant;
  bool stage_halos = false;
  std::optional<int> row_axis{};
};

/// The grid that a scene is stepped on. Throws SceneError if the two do not suit each other.
Grid checked_grid(const Scene& scene, const Numerics& numerics);

/// Lays the grid over a scene. Throws SceneError if the scene's parts do not fit together.
std::unique_ptr<Plan> make_plan(Scene scene, const Numerics& numerics = {});

/// The same, for a scene that needs only one run of the stepping.
std::unique_ptr<Plan> plan_one_run(Scene scene, const Numerics& numerics);

}  // namespace maxton::fdtd
