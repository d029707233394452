#include "solver/nbody/timeline.hpp"

#include <algorithm>
#include <cmath>

#include "solver/nbody/groups.hpp"

namespace maxton::nbody {
namespace {

constexpr std::int64_t kMostRows = 1000;
/// With more bodies than this a row at every step would be felt: the potential adds a twentieth
/// to the pair sums, and the device stops to report.
constexpr std::int64_t kMostBodiesForFreeRows = 256;
constexpr std::int64_t kAffordableRowStride = 10;

/// a / b, made whole if only rounding keeps it from being so.
double snapped_ratio(double a, double b) {
  const double ratio = a / b;
  const double whole = std::round(ratio);
  return std::abs(ratio - whole) <= 1e-12 * ratio ? whole : ratio;
}

std::int64_t intervals_to_cover(double span, double interval) {
  return static_cast<std::int64_t>(std::max(1.0, std::ceil(snapped_ratio(span, interval))));
}

std::int64_t row_stride_for(std::int64_t steps, std::int64_t bodies) {
  return std::max(bodies <= kMostBodiesForFreeRows ? 1 : kAffordableRowStride,
                  (steps + kMostRows - 1) / kMostRows);
}

}  // namespace

Timeline::Timeline(const Scene& scene)
    : duration_(scene.duration),
      step_(scene.step.value_or(duration_)),
      frame_interval_(scene.output_every.value_or(duration_)),
      steps_(intervals_to_cover(duration_, step_)),
      frames_(intervals_to_cover(duration_, frame_interval_) + 1),
      row_stride_(row_stride_for(steps_, count_of(scene))) {}

double Timeline::time_after(std::int64_t steps) const {
  return steps == steps_ ? duration_ : static_cast<double>(steps) * step_;
}

double Timeline::step_after(std::int64_t steps) const {
  return steps + 1 == steps_ ? duration_ - time_after(steps) : step_;
}

Moment Timeline::frame(std::int64_t index) const {
  if (index + 1 >= frames_) return {duration_, steps_, 0};
  const double time = static_cast<double>(index) * frame_interval_;
  const double ratio = snapped_ratio(time, step_);
  const auto steps = static_cast<std::int64_t>(ratio);
  return {time, steps, ratio == std::floor(ratio) ? 0 : time - time_after(steps)};
}

std::int64_t Timeline::rows() const { return (steps_ + row_stride_ - 1) / row_stride_ + 1; }

std::int64_t Timeline::row_after(std::int64_t steps) const {
  return std::min(steps_, next_multiple(steps, row_stride_));
}

}  // namespace maxton::nbody
