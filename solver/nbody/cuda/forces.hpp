#pragma once

#include <cstddef>
#include <memory>

#include "solver/core/cuda/runtime.hpp"
#include "solver/core/device.hpp"
#include "solver/nbody/pair.hpp"
#include "solver/nbody/share.hpp"

namespace maxton::nbody::gpu {

/// Pulls in device memory, as [component][slot].
struct PullArrays {
  double* values;
  std::size_t slots;

  /// How many of the values an evaluation sets. The depths come last.
  [[nodiscard]] std::size_t used(const PairOptions& options) const {
    return slots * (options.with_depth ? kPullComponents : kPullComponents - 1);
  }

  MAXTON_INLINE Pull<double> operator[](int slot) const {
    const double* x = values + slot;
    return {x[0], x[slots], x[2 * slots], x[3 * slots]};
  }
};

/// Sums a share of the pairs on the GPU, in an order that does not depend on the card.
class Forces {
 public:
  virtual ~Forces() = default;

  /// Queues an evaluation on `stream`. `points` is in device memory.
  virtual void evaluate(const Point<double>* points, const PairOptions& options,
                        const cuda::Stream& stream) = 0;

  /// Where evaluations leave their result.
  [[nodiscard]] virtual PullArrays pulls() const = 0;
};

std::unique_ptr<Forces> make_forces(int bodies, Precision precision, Share share);

/// The device memory that make_forces() takes.
double forces_bytes(int bodies, Precision precision, Share share);

}  // namespace maxton::nbody::gpu
