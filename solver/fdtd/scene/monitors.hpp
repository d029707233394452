#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "solver/fdtd/scene/turn.hpp"

namespace maxton::fdtd {

struct Steps {
  std::int64_t count = 0;
};
struct Seconds {
  double value = 0;
};
using Interval = std::variant<Steps, Seconds>;

struct Probe {
  std::string name;
  Vec3 position{};
};

struct Snapshot {
  std::string name;
  Interval every;
  /// The region's own, by default. A size may be zero for a slice, or infinite.
  std::optional<Vec3> center{};
  std::optional<Vec3> size{};
  bool electric = true;
  bool magnetic = true;
  Index3 stride = {1, 1, 1};
};

/// Phasors of the fields. Sizes of zero make a plane, a line or a point.
struct Field {
  std::string name;
  /// The region's own, by default.
  std::optional<Vec3> center{};
  std::optional<Vec3> size{};
  bool electric = true;
  bool magnetic = true;
};

/// The power along the axis whose size is zero, or else out of the box.
struct Flux {
  std::string name;
  Vec3 center{};
  Vec3 size{};
};

struct CrossSection {
  std::string name;
};

struct ReflectionTransmission {
  std::string name;
};

/// Of the scene's one dipole.
struct Purcell {
  std::string name;
};

struct Resonances {
  std::string name;
  Vec3 position{};
};

struct FarField {
  std::string name;
  /// In radians about the user's axes, however the scene is turned; empty for the default.
  std::vector<double> theta{};
  std::vector<double> phi{};
  /// The box on which the near field is taken, if the user places it.
  std::optional<Vec3> center{};
  std::optional<Vec3> size{};
};

using Monitor = std::variant<Probe, Snapshot, Field, Flux, CrossSection, ReflectionTransmission,
                             Purcell, Resonances, FarField>;

const std::string& name_of(const Monitor& monitor);

void turn(Monitor& monitor, const Turn& by);

}  // namespace maxton::fdtd
