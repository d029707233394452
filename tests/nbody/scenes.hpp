#pragma once

// Scenes for the N-body tests, and a way to run them.

#include <array>
#include <string>
#include <vector>

#include "solver/core/simulation.hpp"
#include "solver/nbody/body.hpp"
#include "solver/nbody/scene.hpp"
#include "tests/support/run_to_end.hpp"

namespace maxton::nbody::test {

inline constexpr std::array kPrecisions = {Precision::float32, Precision::float64};

struct Outcome : maxton::test::Finished {
  std::vector<BodyFrame> frames;

  [[nodiscard]] const std::vector<double>& column(const std::string& group,
                                                  const std::string& name) const;
};

/// Appends each frame to `frames`.
FrameSink keep_in(std::vector<BodyFrame>& frames);

Outcome run(const Scene& scene, Device device = Device::cpu);

Scene scene_of(Group group, double duration, double step);
Scene scene_of(const Bodies& bodies, double duration, double step);

/// Bodies at rest in a cube of side 2 round the origin, with mixed masses that add up to about 1.
Bodies random_bodies(int count, unsigned seed);

/// Masses of 1/2 on a circular orbit with a separation of 1, and so a period of 2 pi.
Bodies circular_binary();

Bodies read_reference(const std::string& name);

double largest_distance(const std::vector<Vec3>& a, const std::vector<Vec3>& b);

}  // namespace maxton::nbody::test
