#include "solver/fdtd/geometry/round.hpp"

#include <boost/container/static_vector.hpp>

namespace maxton::fdtd {
namespace {

/// Stands for all that lies beyond a position that is not negative. An interval is a sum of these,
/// with one weight for what is even along the axis and another for what is odd.
struct Tail {
  double from = 0;
  double even = 0;
  double odd = 0;
};
using Tails = boost::container::static_vector<Tail, 3>;

double radius_of(const Solid& solid) { return -2 * solid.body().curve->constant; }

/// In radii, from the solid's centre.
Tails tails_of(const Solid& solid, const Bounds& box, int axis) {
  const double low = (box.low[axis] - solid.center()[axis]) / radius_of(solid);
  const double high = (box.high[axis] - solid.center()[axis]) / radius_of(solid);
  Tails tails;
  if (std::abs(low) < 1) tails.push_back({std::abs(low), low < 0 ? -1.0 : 1.0, 1});
  if (std::abs(high) < 1) tails.push_back({std::abs(high), high < 0 ? 1.0 : -1.0, -1});
  if (low < 0 && high >= 0) tails.push_back({0, 2, 0});
  return tails;
}

/// The angle from one direction to another that is up to a quarter turn ahead, given as its sine
/// and cosine times any length.
double acute_angle(double sine, double cosine) {
  return sine <= 0 ? 0 : std::atan(sine / std::abs(cosine));
}

/// Adds the part of the unit ball beyond a corner. The Gauss-Bonnet theorem gives its curved area,
/// and the divergence theorem the rest.
void add_ball_corner(const std::array<Tail, 3>& corner, Portion& sum) {
  const Vec3 from = {corner[0].from, corner[1].from, corner[2].from};
  const double depth = 1 - vec::dot(from, from);
  if (depth <= 0) return;
  // Where the three edges from the corner leave the ball.
  Vec3 to;
  for (int a = 0; a < 3; ++a) to[a] = std::sqrt(depth + from[a] * from[a]);
  Vec3 flux;
  double area = 0;
  // Its argument is what the surface's three angles have over half a turn.
  std::array<double, 2> excess = {-1, 0};
  for (int a = 0; a < 3; ++a) {
    const int b = (a + 1) % 3;
    const int c = (a + 2) % 3;
    const double arc =
        acute_angle(to[b] * to[c] - from[b] * from[c], to[b] * from[b] + to[c] * from[c]);
    const double face =
        (1 - from[a] * from[a]) * arc - from[c] * (to[b] - from[b]) - from[b] * (to[c] - from[c]);
    flux[a] = from[a] * face / 2;
    area -= from[a] * arc;
    const double cosine = from[b] * from[c];
    excess = {excess[0] * cosine - excess[1] * to[a], excess[0] * to[a] + excess[1] * cosine};
    const double length = to[a] - from[a];
    sum.normal[b][c] = sum.normal[c][b] += corner[a].even * corner[b].odd * corner[c].odd * length *
                                           length * (2 * to[a] + from[a]) / 6;
  }
  area += std::atan2(excess[1], excess[0]);
  const double weight = corner[0].even * corner[1].even * corner[2].even;
  const double volume = (area - vec::total(flux)) / 3;
  sum.volume += weight * volume;
  for (int a = 0; a < 3; ++a) sum.normal[a][a] += weight * (volume + flux[a]);
}

/// Adds the part of the unit disc across an axis that lies beyond a corner.
void add_disc_corner(const Tail& x, const Tail& y, int axis, Portion& sum) {
  const double depth = 1 - x.from * x.from - y.from * y.from;
  if (depth <= 0) return;
  const double x_to = std::sqrt(1 - y.from * y.from);
  const double y_to = std::sqrt(1 - x.from * x.from);
  const double arc = acute_angle(x_to * y_to - x.from * y.from, x_to * x.from + y_to * y.from);
  const double lean = x.from * y_to - y.from * x_to;
  const double weight = x.even * y.even / 2;
  const int b = (axis + 1) % 3;
  const int c = (axis + 2) % 3;
  sum.volume += weight * (arc - y.from * (x_to - x.from) - x.from * (y_to - y.from));
  sum.normal[b][b] += weight * (arc + lean);
  sum.normal[c][c] += weight * (arc - lean);
  sum.normal[b][c] = sum.normal[c][b] += x.odd * y.odd * depth / 2;
}

void scale(Portion& portion, double volume_by, double area_by) {
  portion.volume *= volume_by;
  for (Vec3& row : portion.normal) row = vec::scaled(row, area_by);
}

/// Across the axes along which the solid is round.
Portion section_of(const Solid& solid, const Bounds& box) {
  if (!solid.body().curve) return {.volume = 1};
  const double radius = radius_of(solid);
  const auto& round = solid.body().varies;
  const auto axis = static_cast<int>(std::ranges::find(round, false) - round.begin());
  const Tails second = tails_of(solid, box, (axis + 1) % 3);
  const Tails third = tails_of(solid, box, (axis + 2) % 3);
  Portion sum;
  if (axis < 3) {
    for (const Tail& x : second) {
      for (const Tail& y : third) add_disc_corner(x, y, axis, sum);
    }
    scale(sum, radius * radius, radius);
    return sum;
  }
  for (const Tail& x : tails_of(solid, box, 0)) {
    for (const Tail& y : second) {
      for (const Tail& z : third) add_ball_corner({x, y, z}, sum);
    }
  }
  scale(sum, radius * radius * radius, radius * radius);
  return sum;
}

double gap_between(const Solid& one, const Solid& other, int axis) {
  return std::max(one.bounds().low[axis] - other.bounds().high[axis],
                  other.bounds().low[axis] - one.bounds().high[axis]);
}

}  // namespace

bool has_closed_form(const Solid& solid, const Bounds& box) {
  // Not round, since a tie would break a mirror symmetry.
  constexpr double kMostBoxes = 513.7;
  const Body& body = solid.body();
  if (!solid.is_plain()) return false;
  if (!body.curve) return true;
  int round_axes = 0;
  double boxes = 1;
  for (int a = 0; a < 3; ++a) {
    if (!body.varies[a]) continue;
    if (body.bounds.high[a] != radius_of(solid)) return false;
    ++round_axes;
    boxes *= radius_of(solid) / box.size(a);
  }
  return round_axes > 1 && boxes < kMostBoxes;
}

Portion portion_of(const Solid& solid, const Bounds& box) {
  Portion portion = section_of(solid, box);
  for (int a = 0; a < 3; ++a) {
    if (solid.body().varies[a]) continue;
    const bool has_low = solid.faces().low[a] > box.low[a] + solid.slack();
    const bool has_high = solid.faces().high[a] < box.high[a] - solid.slack();
    const double length =
        (has_high ? solid.faces() : box).high[a] - (has_low ? solid.faces() : box).low[a];
    portion.end_area = portion.volume;
    scale(portion, length, length);
    portion.normal[a][a] = ((has_low ? 1 : 0) + (has_high ? 1 : 0)) * portion.end_area;
  }
  return portion;
}

bool are_apart(const Solid& one, const Solid& other) {
  const double slack = one.slack();
  double squared_distance = 0;
  for (int a = 0; a < 3; ++a) {
    const double gap = gap_between(one, other, a);
    // A round side may touch, since it does so with no area.
    if (gap > (one.body().varies[a] || other.body().varies[a] ? -slack : slack)) return true;
    if (one.body().varies[a] && other.body().varies[a])
      squared_distance += std::pow(one.center()[a] - other.center()[a], 2);
  }
  return squared_distance > 0 &&
         std::sqrt(squared_distance) > radius_of(one) + radius_of(other) - slack;
}

std::optional<int> standing_axis(const Solid& cylinder, const Solid& block, const Bounds& box) {
  if (!cylinder.body().curve || block.body().curve) return std::nullopt;
  const double slack = block.slack();
  const Bounds foot = cylinder.bounds().clamped_to(box);
  std::optional<int> axis;
  for (int a = 0; a < 3; ++a) {
    if (!cylinder.body().varies[a]) {
      if (std::abs(gap_between(cylinder, block, a)) <= slack) axis = a;
    } else if (foot.low[a] < block.faces().low[a] - slack ||
               foot.high[a] > block.faces().high[a] + slack) {
      return std::nullopt;
    }
  }
  return axis;
}

}  // namespace maxton::fdtd
