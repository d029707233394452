#pragma once

// The loops behind Fourier sums, on either device. Each is done when it returns.

#include <array>
#include <cstdint>
#include <memory>

#include "solver/core/arithmetic.hpp"

namespace maxton::fdtd {

/// Copies field values into a row of samples.
struct Gather {
  /// Marks a value that is not on this rank, and counts as zero.
  static constexpr std::int64_t kAbsent = -1;

  /// The real and imaginary part of the fields. The lowest bit of an address picks the part, and
  /// the rest is an offset.
  std::array<const void*, 2> parts{};
  bool is_single = true;
  const std::int64_t* addresses = nullptr;
  double* samples = nullptr;
  std::int64_t count = 0;

  MAXTON_INLINE void operator()(std::int64_t i) const {
    const std::int64_t address = addresses[i];
    if (address == kAbsent) return;
    const void* part = address % 2 == 0 ? parts[0] : parts[1];
    // Adding zero turns -0 into 0. Which of them a field holds can depend on the tiles.
    samples[i] = 0.0 + (is_single ? static_cast<const float*>(part)[address / 2]
                                  : static_cast<const double*>(part)[address / 2]);
  }
};

/// sums[row][value] += phases[sample][row] samples[sample][value], by one fused multiply-add for
/// each sample in turn. The bits therefore do not depend on where a batch ends.
struct Accumulate {
  /// `pitch` is a multiple of this.
  static constexpr int kValuesAtOnce = 64;

  double* sums = nullptr;
  const double* samples = nullptr;
  const double* phases = nullptr;
  /// Even.
  int rows = 0;
  int batch = 0;
  std::int64_t pitch = 0;
};

/// Rows of `width` values, each a pitch after the last.
struct RowCopy {
  double* to = nullptr;
  std::int64_t to_pitch = 0;
  const double* from = nullptr;
  std::int64_t from_pitch = 0;
  std::int64_t width = 0;
  std::int64_t rows = 0;
};

class FourierLoops {
 public:
  virtual ~FourierLoops() = default;

  virtual void run(const Gather& job) const = 0;
  virtual void run(const Accumulate& job) const = 0;
  /// Either side may be in host memory.
  virtual void run(const RowCopy& job) const = 0;
};

namespace cpu {
std::unique_ptr<FourierLoops> make_fourier_loops();
}
namespace gpu {
std::unique_ptr<FourierLoops> make_fourier_loops();
}

}  // namespace maxton::fdtd
