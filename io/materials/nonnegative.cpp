#include "io/materials/nonnegative.hpp"

#include <algorithm>

namespace maxton::io {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Goes to the least value over the free places, fixing each at 0 that gets there on the way.
void descend(const MatrixXd& gram, const VectorXd& overlap, Places free, VectorXd& x) {
  while (!free.empty()) {
    const VectorXd goal = MatrixXd(gram(free, free)).llt().solve(VectorXd(overlap(free)));
    double share = 1;
    Index blocked = -1;
    for (Index i = 0; i < goal.size(); ++i) {
      const double now = x[free[i]];
      if (goal[i] >= 0 || now / (now - goal[i]) >= share) continue;
      share = now / (now - goal[i]);
      blocked = i;
    }
    for (Index i = 0; i < goal.size(); ++i)
      x[free[i]] = std::max(0.0, std::lerp(x[free[i]], goal[i], share));
    if (blocked < 0) return;
    x[free[blocked]] = 0;
    free.erase(free.begin() + blocked);
  }
}

}  // namespace

Places nonzero_places(const VectorXd& vector) {
  Places places;
  for (Index i = 0; i < vector.size(); ++i) {
    if (vector[i] != 0) places.push_back(i);
  }
  return places;
}

VectorXd solve_nonnegative(const MatrixXd& gram, const VectorXd& overlap, VectorXd start) {
  constexpr double kFlat = 1e-13;
  VectorXd x = std::move(start);
  Places free = nonzero_places(x);
  // Rounding could make it cycle.
  for (Index round = 0; round <= 3 * x.size(); ++round) {
    descend(gram, overlap, free, x);
    free = nonzero_places(x);
    VectorXd downhill = overlap - gram.lazyProduct(x);
    downhill(free).setZero();
    Index steepest = 0;
    if (downhill.maxCoeff(&steepest) <= kFlat) break;
    free.push_back(steepest);
  }
  return x;
}

}  // namespace maxton::io
