#pragma once

#include <array>
#include <memory>
#include <vector>

namespace maxton::fdtd {

using Vec2 = std::array<double, 2>;

class BoxTree;

inline constexpr int kMostVertices = 10'000;

/// A closed outline that neither crosses nor touches itself. Copies are cheap.
class Polygon {
 public:
  /// The way through the polygon from the middle of an edge, at right angles to it.
  struct Neck {
    Vec2 direction{};
    double width = 0;
  };

  /// The vertices may run either way round, and may repeat the one before or the first. Throws
  /// std::invalid_argument, with a message for the user, if they make no such outline.
  explicit Polygon(const std::vector<Vec2>& vertices);

  /// Anticlockwise. Edge i runs from vertex i to the next.
  [[nodiscard]] const std::vector<Vec2>& vertices() const;
  /// Of unit length, and outwards.
  [[nodiscard]] const Vec2& normal(int edge) const;
  /// The edges' bounds, in the plane z = 0.
  [[nodiscard]] const BoxTree& edges() const;
  /// The narrowest that runs mostly along each axis, where there is one.
  [[nodiscard]] const std::vector<Neck>& necks() const;
  [[nodiscard]] bool contains(const Vec2& point) const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

}  // namespace maxton::fdtd
