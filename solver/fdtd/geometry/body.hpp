#pragma once

// The few kinds of surface that all shapes are made of. Positions are from the shape's centre.

#include <boost/container/small_vector.hpp>

#include "solver/fdtd/geometry/features.hpp"
#include "solver/fdtd/geometry/quadric.hpp"

namespace maxton::fdtd {

/// More than this many planes in a box are not worth listing.
inline constexpr std::size_t kMostPlanes = 10;
using Cuts = boost::container::small_vector<Cut, kMostPlanes>;

/// What lies within `half_width` of a plane through the centre.
struct Slab {
  Vec3 normal{};
  double half_width = 0;
};

/// How thick a shape is in some direction.
struct Gauge {
  Vec3 direction{};
  double width = 0;
  /// A diameter, not the way between two flat faces.
  bool round = false;
};

/// A volume with any number of flat faces, which need not be convex.
class Polyhedron {
 public:
  virtual ~Polyhedron() = default;

  [[nodiscard]] virtual bool contains(const Vec3& point) const = 0;
  /// Adds the plane, with a unit normal, of each face that may pass through a box. It may stop once
  /// the list holds `enough`.
  virtual void add_planes(const Bounds& box, std::size_t enough, Cuts& planes) const = 0;
  /// Adds its faces and its slanted extents.
  virtual void add_features(std::array<Features, 3>& features) const = 0;
};

/// A shape, as what lies inside all of these.
struct Body {
  /// Flat ends across an axis along which nothing else changes. Infinite where there are none.
  Bounds ends = kEverywhere;
  std::vector<Slab> slabs;
  std::optional<Quadric> curve;
  std::unique_ptr<const Polyhedron> polyhedron;

  Bounds bounds;
  /// The axes along which the shape changes between its ends.
  std::array<bool, 3> varies{};
  /// Those that `ends` do not give.
  std::vector<Gauge> gauges;

  /// Notes that the shape changes in a direction.
  void vary_along(const Vec3& direction);
  void add_slab(const Vec3& normal, double width);
  /// Cuts to a length a shape that does not otherwise change in this direction.
  void add_ends(const Vec3& direction, double length);
};

// Each is in a file of its own, in bodies/.
Body body_of(const Box& box, const Basis& basis);
Body body_of(const Sphere& sphere, const Basis& basis);
Body body_of(const Ellipsoid& ellipsoid, const Basis& basis);
Body body_of(const Cylinder& cylinder, const Basis& basis);
Body body_of(const Cone& cone, const Basis& basis);
Body body_of(const Prism& prism, const Basis& basis);

Body body_of(const Shape& shape);

/// Widens the curved extent of an axis to hold an interval.
void add_curved(Features& features, double from, double to);

}  // namespace maxton::fdtd
