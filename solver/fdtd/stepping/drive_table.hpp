#pragma once

#include <functional>
#include <span>

#include "solver/core/arithmetic.hpp"
#include "solver/fdtd/drive.hpp"
#include "solver/fdtd/stepping/domain.hpp"

namespace maxton::fdtd {

/// The most steps in one call of Engine::advance.
inline constexpr int kLongestStretch = 256;

/// Gives a signal's values from a step on, counted from the first of those being taken.
using SignalSource = std::function<void(int signal, int first, std::span<double> values)>;

template <class Real>
struct DriveTap {
  /// Where the sample for a stretch's first step lies. Its type leaves no padding, so that taps
  /// compare as bytes.
  std::conditional_t<sizeof(Real) == 4, std::int32_t, std::int64_t> sample;
  /// For the real part of the fields, and the imaginary.
  std::array<Real, 2> weight;
};

/// Works out one column of the drive, at (column, part, step).
template <class Real>
struct MixDrive {
  const DriveTap<Real>* taps;
  const int* starts;
  const Real* samples;
  Real* drive;
  int columns;
  int parts;

  MAXTON_INLINE void operator()(const Index3& at) const {
    const auto [column, part, step] = at;
    Real sum = 0;
    for (int tap = starts[column]; tap < starts[column + 1]; ++tap) {
      sum += taps[tap].weight[part] * samples[taps[tap].sample + step];
    }
    drive[(std::int64_t{step} * parts + part) * columns + column] = sum;
  }
};

/// The drive of the values within a rank's reach. Values with the same drive share a column.
template <class Real>
class DriveTable {
 public:
  /// `gain_of` gives what the plain update adds to a value for a curl of 1.
  DriveTable(std::span<const DriveTerm> terms, const Grid& grid, const Domain& domain,
             const std::function<double(const YeeValue&)>& gain_of);

  [[nodiscard]] int columns() const { return static_cast<int>(starts_.size()) - 1; }
  /// Each driven value with its column.
  [[nodiscard]] const std::vector<std::pair<YeeValue, int>>& driven() const { return driven_; }
  [[nodiscard]] const std::vector<DriveTap<Real>>& taps() const { return taps_; }
  [[nodiscard]] const std::vector<int>& starts() const { return starts_; }

  [[nodiscard]] int samples() const { return samples_; }
  /// Fetches what the taps read in some steps. Returns whether any of it is other than zero.
  bool sample(int steps, const SignalSource& source, std::span<Real> samples) const;

 private:
  struct Window {
    int start = 0;
    Range delays;
  };

  std::vector<Window> windows_;
  int samples_ = 0;
  std::vector<DriveTap<Real>> taps_;
  std::vector<int> starts_ = {0};
  std::vector<std::pair<YeeValue, int>> driven_;
};

}  // namespace maxton::fdtd
