#include "solver/fdtd/geometry/dissection.hpp"

#include <bit>

#include "solver/fdtd/geometry/arrangement.hpp"
#include "solver/fdtd/geometry/round.hpp"

namespace maxton::fdtd {
namespace {

constexpr double kShareTolerance = 1e-4;
/// A smaller share is rounding.
constexpr double kLeastShare = 1e-13;
/// The same in a closed form, which is a difference of far larger volumes.
constexpr double kLeastPortion = 1.37e-9;

// How often a box may be halved.
constexpr int kCrowdedDepth = 4;
constexpr int kSolidDepth = 7;
constexpr int kFlatDepth = 9;

/// A layer's curved surface in one box.
struct Side {
  /// The box lies in the surface, or is too crowded for planes, so only a point can tell.
  bool exact = false;
  /// Otherwise the layer lies below this, which by default is all of the cube.
  Cut plane{{}, 1};
};

/// The surfaces in one box.
struct Survey {
  Cuts planes;
  boost::container::small_vector<Side, 8> sides;
  /// How much halving the box along each axis would help.
  Vec3 need{};

  /// Leaves out a plane that misses the cube, or is there already.
  void add(Cut plane, double slack) {
    const double reach = vec::total(vec::magnitudes(plane.normal));
    if (std::abs(plane.offset) >= reach - slack) return;
    plane = {vec::scaled(plane.normal, 1 / reach), plane.offset / reach};
    const auto is_same = [&](const Cut& other) {
      const double sign = vec::dot(plane.normal, other.normal) < 0 ? -1 : 1;
      const Vec3 twist = vec::difference(plane.normal, vec::scaled(other.normal, sign));
      return vec::total(vec::magnitudes(twist)) + std::abs(plane.offset - sign * other.offset) <
             slack / reach;
    };
    if (std::ranges::none_of(planes, is_same)) planes.push_back(plane);
  }
  [[nodiscard]] bool is_crowded() const { return planes.size() > kMostPlanes; }
};

class Dissector {
 public:
  Dissector(const Bounds& box, double slack, Blend& blend) : slack_(slack), blend_(blend) {
    for (int axis = 0; axis < 3; ++axis) {
      if (box.size(axis) > 0) continue;
      nudge_[axis] = 2 * slack;
      flat_axes_ |= 1U << axis;
    }
  }

  void run(const Fills& given, int floor, const Bounds& box, double weight, int depth) {
    const Bounds reach{vec::difference(box.low, nudge_), vec::sum(box.high, nudge_)};
    Fills layers;
    for (const Fill& layer : given) {
      const Overlap overlap = layer.solid->overlap(reach);
      if (overlap == Overlap::partial) layers.push_back(layer);
      if (overlap != Overlap::full) continue;
      floor = layer.material;
      break;
    }
    while (!layers.empty() && layers.back().material == floor) layers.pop_back();
    if (layers.empty()) {
      add_share(floor, weight);
      return;
    }
    if (takes_closed_forms(layers, box)) {
      add_portions(layers, floor, box, weight);
      return;
    }
    const Survey survey = survey_of(layers, box, depth);
    if (survey.need == Vec3{}) {
      add_rooms(layers, floor, survey, box, weight);
      return;
    }
    unsigned axes = 0;
    for (int a = 0; a < 3; ++a) {
      if (survey.need[a] > 0.29 * std::ranges::max(survey.need)) axes |= 1U << a;
    }
    for (unsigned which = 0; which < 8; ++which) {
      if ((which & ~axes) != 0) continue;
      Bounds part = box;
      for (int a = 0; a < 3; ++a) {
        if ((axes >> a & 1) != 0) ((which >> a & 1) != 0 ? part.low : part.high)[a] = box.center(a);
      }
      run(layers, floor, part, weight / (1 << std::popcount(axes)), depth + 1);
    }
  }

 private:
  /// Small round bodies would need the most halving. Flat faces alone need none.
  [[nodiscard]] bool takes_closed_forms(const Fills& layers, const Bounds& box) const {
    if (flat_axes_ != 0) return false;
    bool curved = false;
    for (std::size_t i = 0; i < layers.size(); ++i) {
      const Solid& solid = *layers[i].solid;
      if (!has_closed_form(solid, box)) return false;
      curved = curved || solid.body().curve;
      for (std::size_t above = 0; above < i; ++above) {
        const Solid& other = *layers[above].solid;
        if (!are_apart(solid, other) && !standing_axis(solid, other, box) &&
            !standing_axis(other, solid, box))
          return false;
      }
    }
    return curved;
  }

  void add_portions(const Fills& layers, int floor, const Bounds& box, double weight) {
    const auto walls = [](int one, int other) {
      return one != other && one != kMetal && other != kMetal ? 1.0 : 0.0;
    };
    double rest = 1;
    for (const auto& [solid, material] : layers) {
      const Portion portion = portion_of(*solid, box);
      const double share = portion.volume / box.volume();
      if (share < kLeastPortion) continue;
      add_share(material, weight * share);
      rest -= share;
      for (int a = 0; a < 3; ++a) {
        blend_.normal[a] =
            vec::sum(blend_.normal[a], vec::scaled(portion.normal[a], walls(material, floor)));
      }
      // Neither a cylinder's foot nor the block under it meets the floor there.
      for (const Fill& block : layers) {
        const std::optional<int> axis = standing_axis(*solid, *block.solid, box);
        if (!axis) continue;
        blend_.normal[*axis][*axis] +=
            portion.end_area * (walls(material, block.material) - walls(material, floor) -
                                walls(block.material, floor));
      }
    }
    if (rest >= kLeastPortion) add_share(floor, weight * rest);
  }

  [[nodiscard]] bool is_rough(const Quadric& curve, int depth) const {
    const double error = curve.flattening_error();
    if (error <= kShareTolerance * (1 << depth)) return false;
    // With a radius of a few cells the grid's own error is far larger, and cutting finer is slow.
    constexpr double kAllowance = 0.0171;
    return flat_axes_ != 0 || std::isinf(error) || error > kAllowance * std::pow(curve.bend(), 2);
  }

  [[nodiscard]] Side side_of(const Quadric& curve, int depth, Survey& survey) const {
    const auto [least, most] = curve.range();
    if (least >= -slack_) return {.exact = most <= slack_, .plane = {{}, -1}};
    if (most <= slack_) return {};
    if (is_rough(curve, depth)) {
      if (depth < (flat_axes_ != 0 ? kFlatDepth : kSolidDepth)) {
        for (int a = 0; a < 3; ++a) survey.need[a] += vec::total(vec::magnitudes(curve.square[a]));
        return {};
      }
      // However thin a wire is, a face that it passes through must find it.
      if (flat_axes_ != 0) return {};
    }
    const Cut plane = curve.flattened();
    survey.add(plane, slack_);
    return {.plane = plane};
  }

  [[nodiscard]] Survey survey_of(const Fills& layers, const Bounds& box, int depth) const {
    Survey survey;
    for (const Fill& layer : layers) {
      const Solid& solid = *layer.solid;
      survey.sides.push_back(solid.body().curve ? side_of(solid.curve_on(box), depth, survey)
                                                : Side{});
      Cuts planes;
      solid.add_planes(box, planes);
      for (const Cut& plane : planes) survey.add(plane, slack_);
      if (survey.is_crowded()) break;
    }
    if (!survey.is_crowded()) return survey;
    survey.need = {};
    if (depth < kCrowdedDepth) {
      for (int a = 0; a < 3; ++a) {
        const auto tilts = [&](const Cut& plane) { return plane.normal[a] != 0; };
        survey.need[a] = std::ranges::any_of(survey.planes, tilts) ? 1 : 0;
      }
    }
    survey.planes.clear();
    survey.sides.assign(layers.size(), {.exact = true});
    return survey;
  }

  [[nodiscard]] int material_at(const Fills& layers, int floor, const Survey& survey,
                                const Bounds& box, const Vec3& in_cube) const {
    const Vec3 middle = vec::sum(box.center(), vec::scaled(in_cube, box.half_sizes()));
    int material = floor;
    for (unsigned corner = 0; corner <= flat_axes_; ++corner) {
      if ((corner & ~flat_axes_) != 0) continue;
      Vec3 point = middle;
      for (int a = 0; a < 3; ++a) point[a] += (corner >> a & 1) != 0 ? nudge_[a] : -nudge_[a];
      const auto holds_point = [&](std::size_t i) {
        const auto& [exact, plane] = survey.sides[i];
        if (exact) return layers[i].solid->contains(point);
        return plane.height_of(in_cube) <= 0 && layers[i].solid->flat_faces_hold(point);
      };
      std::size_t top = 0;
      while (top < layers.size() && !holds_point(top)) ++top;
      material = top < layers.size() ? layers[top].material : floor;
      if (material == kMetal) break;
    }
    return material;
  }

  void add_rooms(const Fills& layers, int floor, const Survey& survey, const Bounds& box,
                 double weight) {
    const Arrangement arrangement(survey.planes);
    boost::container::small_vector<int, 8> materials;
    for (const Arrangement::Room& room : arrangement.rooms) {
      materials.push_back(material_at(layers, floor, survey, box, room.point));
      if (room.share > kLeastShare) add_share(materials.back(), weight * room.share);
    }
    if (flat_axes_ != 0) return;
    const auto [x, y, z] = box.half_sizes();
    for (const auto& [between, in_cube] : arrangement.walls) {
      const auto [one, other] = std::minmax(materials[between[0]], materials[between[1]]);
      if (one == other || one == kMetal) continue;
      const Vec3 area = vec::scaled(in_cube, {y * z, z * x, x * y});
      const Vec3 normal = vec::scaled(area, 1 / std::sqrt(vec::dot(area, area)));
      for (int a = 0; a < 3; ++a)
        blend_.normal[a] = vec::sum(blend_.normal[a], vec::scaled(area, normal[a]));
    }
  }

  void add_share(int material, double share) {
    auto& shares = blend_.shares;
    const auto place = std::ranges::lower_bound(shares, material, {}, &Share::material);
    if (place != shares.end() && place->material == material) {
      place->fraction += share;
    } else {
      shares.insert(place, {material, share});
    }
  }

  double slack_;
  Blend& blend_;
  /// A flat box looks this far to each side.
  Vec3 nudge_{};
  unsigned flat_axes_ = 0;
};

}  // namespace

Blend dissect(const Fills& layers, int floor, const Bounds& box) {
  Blend blend;
  Dissector(box, layers.empty() ? 0 : layers[0].solid->slack(), blend)
      .run(layers, floor, box, 1, 0);
  return blend;
}

double metal_share(const Blend& blend) {
  if (blend.shares[0].material != kMetal) return 0;
  return blend.shares.size() == 1 ? 1 : blend.shares[0].fraction;
}

}  // namespace maxton::fdtd
