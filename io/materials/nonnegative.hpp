#pragma once

#include <Eigen/Cholesky>
#include <vector>

namespace maxton::io {

using Places = std::vector<Eigen::Index>;

Places nonzero_places(const Eigen::VectorXd& vector);

/// The x ≥ 0 that minimises xᵀ gram x / 2 - overlapᵀ x, by Lawson and Hanson's active sets. `gram`
/// is positive definite with a diagonal near 1, and `start` is any x ≥ 0.
Eigen::VectorXd solve_nonnegative(const Eigen::MatrixXd& gram, const Eigen::VectorXd& overlap,
                                  Eigen::VectorXd start);

}  // namespace maxton::io
