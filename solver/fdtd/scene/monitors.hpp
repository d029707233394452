#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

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

using Monitor = std::variant<Probe, Snapshot>;

void turn(Monitor& monitor, const Turn& by);

}  // namespace maxton::fdtd
