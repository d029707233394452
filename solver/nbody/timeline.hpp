#pragma once

#include <cstdint>

#include "solver/nbody/scene.hpp"

namespace maxton::nbody {

/// A time, as a number of whole steps and what is left over.
struct Moment {
  double time = 0;
  std::int64_t steps = 0;
  double remainder = 0;
};

/// When the steps, the frames and the rows of diagnostics fall. The scene alone decides.
class Timeline {
 public:
  /// The scene must have passed check_scene().
  explicit Timeline(const Scene& scene);

  [[nodiscard]] std::int64_t steps() const { return steps_; }
  [[nodiscard]] double time_after(std::int64_t steps) const;
  /// The last step is cut short to end on the duration; all others have the scene's length.
  [[nodiscard]] double step_after(std::int64_t steps) const;

  [[nodiscard]] std::int64_t frames() const { return frames_; }
  [[nodiscard]] Moment frame(std::int64_t index) const;

  [[nodiscard]] std::int64_t rows() const;
  /// The step count at which the next row falls due.
  [[nodiscard]] std::int64_t row_after(std::int64_t steps) const;

 private:
  double duration_;
  double step_;
  double frame_interval_;
  std::int64_t steps_;
  std::int64_t frames_;
  std::int64_t row_stride_;
};

/// The first multiple of `stride` above `value`.
inline std::int64_t next_multiple(std::int64_t value, std::int64_t stride) {
  return (value / stride + 1) * stride;
}

}  // namespace maxton::nbody
