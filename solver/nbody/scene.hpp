#pragma once

// An N-body problem as the user states it, in its own system of units.

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "solver/core/device.hpp"
#include "solver/core/results.hpp"
#include "solver/core/vec3.hpp"

namespace maxton::nbody {

struct Bodies {
  std::vector<double> mass;
  std::vector<Vec3> position;
  std::vector<Vec3> velocity;
};

struct PlummerModel {
  std::int64_t count = 0;
  double mass = 1;
  /// The scale length.
  double radius = 1;
  std::uint64_t seed = 1;
};

struct Group {
  std::variant<Bodies, PlummerModel> source;
  Vec3 position_offset{};
  Vec3 velocity_offset{};
};

struct Scene {
  Precision precision = Precision::float64;
  UnitSystem units;
  std::vector<Group> groups;
  double softening = 0;
  double duration = 0;
  /// Leapfrog's step; chosen from the bodies if left out.
  std::optional<double> step;
  /// Time between snapshots; without it, only the start and the end are written.
  std::optional<double> output_every;
};

}  // namespace maxton::nbody
