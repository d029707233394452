#include "solver/fdtd/plan.hpp"

namespace maxton::fdtd {

std::unique_ptr<Plan> make_plan(Scene scene, const Numerics& numerics) {
  return plan_one_run(std::move(scene), numerics);
}

}  // namespace maxton::fdtd
