// Only the standard's fully specified engine, arithmetic and square roots are used here: its
// distributions and transcendental functions differ from one library to the next.

#include "solver/nbody/plummer.hpp"

#include <cmath>
#include <random>

namespace maxton::nbody {
namespace {

/// The rest of the mass would lie beyond 39 scale lengths, where a few bodies would decide the
/// centre of mass.
constexpr double kMassDrawn = 0.999;

using Engine = std::mt19937_64;

double uniform(Engine& engine) { return static_cast<double>(engine() >> 11) * 0x1p-53; }

Vec3 in_unit_ball(Engine& engine) {
  while (true) {
    Vec3 point{};
    for (double& coordinate : point) coordinate = 2 * uniform(engine) - 1;
    if (dot(point, point) < 1) return point;
  }
}

/// In scale lengths. The mass within r is u^3 with u = r / sqrt(1 + r^2), as in a uniform ball.
Vec3 draw_position(Engine& engine) {
  while (true) {
    const Vec3 point = in_unit_ball(engine);
    const double u_squared = dot(point, point);
    if (u_squared * std::sqrt(u_squared) < kMassDrawn) {
      return scaled(point, 1 / std::sqrt(1 - u_squared));
    }
  }
}

/// As a share q of the escape speed, with density (1 - q^2)^(7/2).
Vec3 draw_velocity(Engine& engine) {
  while (true) {
    const Vec3 point = in_unit_ball(engine);
    const double binding = 1 - dot(point, point);
    if (uniform(engine) < binding * binding * binding * std::sqrt(binding)) return point;
  }
}

void subtract_mean(std::vector<Body>& bodies, Vec3 Body::* quantity) {
  Vec3 sum{};
  for (const Body& body : bodies) sum = plus(sum, body.*quantity);
  const Vec3 mean = scaled(sum, 1 / static_cast<double>(bodies.size()));
  for (Body& body : bodies) body.*quantity = minus(body.*quantity, mean);
}

}  // namespace

std::vector<Body> draw_plummer(const PlummerModel& model, double gravitational_constant) {
  Engine engine(model.seed);
  const double central_depth = gravitational_constant * model.mass / model.radius;
  std::vector<Body> bodies(model.count);
  for (Body& body : bodies) {
    const Vec3 place = draw_position(engine);
    const double escape_speed = std::sqrt(2 * central_depth / std::sqrt(1 + dot(place, place)));
    body.mass = model.mass / static_cast<double>(model.count);
    body.position = scaled(place, model.radius);
    body.velocity = scaled(draw_velocity(engine), escape_speed);
  }
  subtract_mean(bodies, &Body::position);
  subtract_mean(bodies, &Body::velocity);
  return bodies;
}

}  // namespace maxton::nbody
