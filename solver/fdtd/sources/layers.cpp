#include "solver/fdtd/sources/layers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "solver/core/errors.hpp"
#include "solver/fdtd/geometry/features.hpp"

namespace maxton::fdtd {
namespace {

/// The share of the region within which a face counts as lying on its edge.
constexpr double kSlack = 1e-7;

bool has_side(const Scene& scene, int axis, Boundary side) {
  return std::ranges::count(scene.boundary[axis], side) > 0;
}

/// The region's edge, moved in by the slack.
double edge_of(const Scene& scene, int axis, int side) {
  return scene.region.center[axis] +
         (side == 0 ? -1 : 1) * (0.5 - kSlack) * scene.region.size[axis];
}

bool spans(const Scene& scene, const Bounds& bounds, int axis) {
  if (scene.is_periodic(axis)) return bounds.size(axis) >= (1 - kSlack) * scene.region.size[axis];
  return bounds.low[axis] <= edge_of(scene, axis, 0) &&
         bounds.high[axis] >= edge_of(scene, axis, 1);
}

bool is_layer(const Scene& scene, const Object& object, int normal) {
  if (!std::holds_alternative<Box>(object.shape)) return false;
  const Bounds bounds = bounds_of(object.shape);
  return spans(scene, bounds, (normal + 1) % 3) && spans(scene, bounds, (normal + 2) % 3);
}

bool lies_outside(const Scene& scene, const Bounds& bounds) {
  for (int a = 0; a < 3; ++a) {
    const double half = (0.5 + kSlack) * scene.region.size[a];
    const double center = scene.region.center[a];
    if (scene.is_periodic(a)) continue;
    if (bounds.low[a] > center + half || bounds.high[a] < center - half) return true;
  }
  return false;
}

int normal_of(const Scene& scene, const Heading& heading) {
  const auto merit = [&](int a) {
    const bool has_layers = std::ranges::any_of(scene.objects, [&](const Object& object) {
      return is_layer(scene, object, a) && !spans(scene, bounds_of(object.shape), a);
    });
    const bool has_wall = has_side(scene, a, Boundary::pec) || has_side(scene, a, Boundary::pmc);
    // At 45° rounding must not decide.
    const double travel = std::abs(heading.travel[a]) + (a == heading.axis ? kSlack : 0);
    return std::tuple(!scene.is_periodic(a), has_layers, has_wall && heading.travel[a] != 0,
                      travel);
  };
  const std::array axes = {heading.axis, (heading.axis + 1) % 3, (heading.axis + 2) % 3};
  return std::ranges::max(axes, {}, merit);
}

void add_layer(const Scene& scene, const Object& object, Layers& layers) {
  const int normal = layers.normal;
  const Bounds bounds = bounds_of(object.shape);
  for (const double face : {bounds.low[normal], bounds.high[normal]}) {
    const bool inside = face > edge_of(scene, normal, 0) && face < edge_of(scene, normal, 1);
    if (inside || bounds.size(normal) == 0) layers.faces.push_back(face);
  }
  for (const int side : {0, 1}) {
    const double edge = edge_of(scene, normal, side);
    if (bounds.low[normal] > edge || bounds.high[normal] < edge) continue;
    (side == layers.entrance_side() ? layers.entrance : layers.exit) = object.material;
  }
  layers.dispersive =
      layers.dispersive || object.material.is_lossy() || !object.material.poles.empty();
}

void check_entrance(const Scene& scene, const Layers& layers, bool needs_isotropy,
                    const std::string& key) {
  if (scene.boundary[layers.normal][layers.entrance_side()] != Boundary::pml) {
    throw SceneError(key + ".direction",
                     "the side that it comes in by is not open; make that side \"pml\", or change "
                     "the direction");
  }
  const Material& medium = layers.entrance;
  const auto is_opaque = [&](double frequency) {
    return medium.permittivity_at(frequency, (layers.normal + 1) % 3).real() <= 0;
  };
  if (medium.is_perfect_conductor() || is_opaque(scene.band.low) || is_opaque(scene.band.high)) {
    throw SceneError(key + ".direction",
                     fmt::format("it would start in \"{}\", where waves do not travel; light the "
                                 "scene from the other side",
                                 medium.name));
  }
  const auto varies = [](const Diagonal& tensor) { return tensor.least() != tensor.most(); };
  if (needs_isotropy && (varies(medium.permittivity) || varies(medium.permeability))) {
    throw SceneError(key,
                     fmt::format("it would start in \"{}\", which is anisotropic; only a "
                                 "plane wave with no angle can, so put an isotropic layer first",
                                 medium.name));
  }
}

int electric_axis(const Heading& heading) {
  const auto& shares = heading.polarization;
  return static_cast<int>(
      std::ranges::max_element(shares, {}, [](auto share) { return std::abs(share); }) -
      shares.begin());
}

/// How far a material's index stays smooth above a frequency, or below it.
double smooth_reach(const Material& material, double frequency, bool above) {
  double clear = frequency;
  for (const Pole& pole : material.poles) {
    // Free electrons make it vanish at their plasma frequency.
    const double rate = pole.resonance > 0
                            ? pole.resonance
                            : std::sqrt(std::abs(pole.strength) / material.permittivity.least());
    const double distance = rate / (2 * std::numbers::pi) - frequency;
    if ((distance > 0) == above) clear = std::min(clear, std::abs(distance));
  }
  return std::max(0.6 * clear, 0.1 * frequency);
}

/// A wave goes along a wall unchanged only if it is its own mirror image there.
void check_walls(const Scene& scene, const Heading& heading, int axis, const std::string& key) {
  const bool pec = has_side(scene, axis, Boundary::pec);
  const bool pmc = has_side(scene, axis, Boundary::pmc);
  if ((pec || pmc) && heading.travel[axis] != 0) {
    throw SceneError(key + ".angle",
                     "it meets a wall that does not lie along the layers or the other walls that "
                     "it meets; make that side \"pml\" or \"periodic\", or change the angle");
  }
  const double across = std::abs(heading.polarization[axis]);
  if ((pec && across < 1 - kSlack) || (pmc && across > kSlack)) {
    throw SceneError(key + ".polarization",
                     "along a wall, E must point at a \"pec\" side and lie in a \"pmc\" side; turn "
                     "the polarization, swap the walls, or make them \"periodic\"");
  }
}

}  // namespace

Layers layers_across(const Scene& scene, int normal, int sign) {
  Layers layers{.normal = normal,
                .sign = sign,
                .closed = !has_side(scene, (normal + 1) % 3, Boundary::pml) &&
                          !has_side(scene, (normal + 2) % 3, Boundary::pml),
                .entrance = scene.background,
                .exit = scene.background,
                .dispersive = scene.background.is_lossy() || !scene.background.poles.empty()};
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const Object& object = scene.objects[i];
    if (lies_outside(scene, bounds_of(object.shape))) continue;
    if (is_layer(scene, object, normal)) {
      add_layer(scene, object, layers);
    } else {
      layers.others.push_back(i);
    }
  }
  return layers;
}

Layers layers_of(const Scene& scene, const PlaneWave& wave, const std::string& key) {
  const Heading& heading = wave.heading;
  const int normal = normal_of(scene, heading);
  if (heading.travel[normal] == 0 || scene.is_periodic(normal)) {
    throw SceneError(key + ".direction",
                     "it runs along the layers or the periodic sides, and so never comes in; aim "
                     "it across them, through a \"pml\" side");
  }
  Layers layers = layers_across(scene, normal, heading.travel[normal] > 0 ? 1 : -1);
  check_entrance(scene, layers, std::ranges::count(heading.travel, 0.0) < 2, key);
  for (const int turn : {1, 2}) check_walls(scene, heading, (normal + turn) % 3, key);
  return layers;
}

Layers layers_of(const Scene& scene, const GaussianBeam& beam, const std::string& key) {
  Layers layers = layers_across(scene, beam.heading.axis, beam.heading.sign);
  check_entrance(scene, layers, true, key);
  return layers;
}

int magnetic_axis(const Heading& heading) {
  const int electric = electric_axis(heading);
  return electric == heading.axis ? electric : 3 - electric - heading.axis;
}

double index_for(const Material& material, const Heading& heading, const Band& band,
                 double frequency) {
  const double edge = std::clamp(frequency, band.low, band.high);
  const double past = (frequency - edge) / smooth_reach(material, edge, frequency > edge);
  // The gentler the bend, the fewer taps a tilted wave takes to follow it.
  const double within = edge + (frequency - edge) / std::sqrt(std::hypot(1, past * past));
  return std::sqrt(material.permittivity_at(within, electric_axis(heading)) *
                   material.permeability[magnetic_axis(heading)])
      .real();
}

}  // namespace maxton::fdtd
