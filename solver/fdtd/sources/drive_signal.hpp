#pragma once

#include <complex>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "solver/fdtd/drive.hpp"

namespace maxton::fdtd {

/// A real number for each step, which is zero before `begin` and after `length` more steps.
struct DriveSignal {
  static constexpr std::int64_t kEndless = std::int64_t{1} << 60;

  std::int64_t begin = 0;
  std::int64_t length = 0;
  /// Gives the values from a step on, counted from `begin` and within `length`.
  std::function<void(std::int64_t first, std::span<double> values)> inside;

  void fill(std::int64_t first_step, std::span<double> values) const;
};

/// What a source adds to the fields, in V/m. Its signals may begin before step 0.
struct Emission {
  std::vector<DriveSignal> signals;
  std::vector<DriveTerm> terms;
  /// The size of the field that it makes, in V/m.
  double field = 0;
};

/// A smooth signal, kept at every few steps.
struct Samples {
  /// The step of the first value, over the stride.
  std::int64_t first = 0;
  std::vector<double> values;
  /// Past the last value, it goes on as Re(tail exp(-i turn n)) for n = 1, 2 ...
  std::complex<double> tail{};
  double turn = 0;
};

/// Makes signals of samples that are `stride` steps apart.
class Upsampler {
 public:
  /// With this many samples in a period, it is right to 2e-6.
  static constexpr double kSamplesPerPeriod = 14;

  explicit Upsampler(std::int64_t stride);
  [[nodiscard]] DriveSignal operator()(Samples samples) const;

 private:
  std::int64_t stride_;
  std::shared_ptr<const std::vector<double>> weights_;
};

}  // namespace maxton::fdtd
