#include "solver/fdtd/scene/polygon.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "solver/fdtd/geometry/box_tree.hpp"

namespace maxton::fdtd {
namespace {

/// The share of a length or an angle that rounding may account for.
constexpr double kRounding = 1e-10;

Vec2 between(const Vec2& from, const Vec2& to) { return {to[0] - from[0], to[1] - from[1]}; }
double cross(const Vec2& a, const Vec2& b) { return a[0] * b[1] - a[1] * b[0]; }
double length(const Vec2& v) { return std::sqrt(v[0] * v[0] + v[1] * v[1]); }

struct Segment {
  Vec2 from;
  Vec2 to;

  [[nodiscard]] Vec2 run() const { return between(from, to); }
  [[nodiscard]] Bounds bounds() const {
    return {{std::min(from[0], to[0]), std::min(from[1], to[1]), 0},
            {std::max(from[0], to[0]), std::max(from[1], to[1]), 0}};
  }
  /// 1 to the left of its line, -1 to the right, and 0 on it.
  [[nodiscard]] int side_of(const Vec2& point) const {
    const Vec2 offset = between(from, point);
    const double area = cross(run(), offset);
    if (std::abs(area) <= kRounding * length(run()) * length(offset)) return 0;
    return area > 0 ? 1 : -1;
  }
  [[nodiscard]] bool parts(const Segment& other) const {
    return side_of(other.from) * side_of(other.to) <= 0;
  }
};

Segment edge_of(const std::vector<Vec2>& vertices, std::size_t edge) {
  return {vertices[edge], vertices[edge + 1 == vertices.size() ? 0 : edge + 1]};
}

BoxTree tree_of(const std::vector<Vec2>& vertices) {
  std::vector<Bounds> bounds;
  bounds.reserve(vertices.size());
  for (std::size_t i = 0; i < vertices.size(); ++i) bounds.push_back(edge_of(vertices, i).bounds());
  return BoxTree(bounds);
}

/// The places in the list of the vertices that do not repeat the next one.
std::vector<int> corners_of(const std::vector<Vec2>& vertices) {
  double reach = 0;
  for (const Vec2& vertex : vertices) reach = std::max(reach, length(between(vertices[0], vertex)));
  std::vector<int> corners;
  for (int i = 0; i < std::ssize(vertices); ++i) {
    if (length(edge_of(vertices, i).run()) > kRounding * reach) corners.push_back(i);
  }
  return corners;
}

void require_simple(const std::vector<Vec2>& vertices, const std::vector<int>& listed) {
  const int count = static_cast<int>(vertices.size());
  const BoxTree tree = tree_of(vertices);
  for (int i = 0; i < count; ++i) {
    const Segment edge = edge_of(vertices, i);
    tree.visit(edge.bounds(), [&](int j) {
      const Segment other = edge_of(vertices, j);
      const bool follows = j == (i + 1) % count;
      if (j == i || i == (j + 1) % count) return true;
      const bool turns_back = edge.run()[0] * other.run()[0] + edge.run()[1] * other.run()[1] < 0;
      if (follows ? turns_back && edge.side_of(other.to) == 0
                  : edge.parts(other) && other.parts(edge)) {
        throw std::invalid_argument(fmt::format(
            "the outline crosses or touches itself, on the edges that start at vertices {} and {} "
            "(counted from 0); list the vertices in order round it, and cut any hole with a later "
            "object",
            listed[i], listed[j]));
      }
      return true;
    });
  }
}

bool is_clockwise(const std::vector<Vec2>& vertices) {
  double area = 0;
  for (std::size_t i = 1; i + 1 < vertices.size(); ++i) {
    area += cross(between(vertices[0], vertices[i]), between(vertices[0], vertices[i + 1]));
  }
  return area < 0;
}

}  // namespace

struct Polygon::Data {
  explicit Data(std::vector<Vec2> anticlockwise)
      : vertices(std::move(anticlockwise)), edges(tree_of(vertices)) {
    double perimeter = 0;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
      const Vec2 run = edge_of(vertices, i).run();
      normals.push_back({run[1] / length(run), -run[0] / length(run)});
      perimeter += length(run);
    }
    std::array<Neck, 2> narrowest;
    narrowest.fill({{}, perimeter});
    for (int i = 0; i < std::ssize(vertices); ++i) {
      Neck& neck = narrowest[std::abs(normals[i][0]) >= std::abs(normals[i][1]) ? 0 : 1];
      const double width = depth_behind(i, neck.width);
      if (width < neck.width) neck = {normals[i], width};
    }
    for (const Neck& neck : narrowest) {
      if (neck.width < perimeter) necks.push_back(neck);
    }
  }

  /// From the middle of an edge inwards to the next edge, but no further than `most`.
  [[nodiscard]] double depth_behind(int edge, double most) const {
    const auto [from, to] = edge_of(vertices, edge);
    const Vec2 middle = {(from[0] + to[0]) / 2, (from[1] + to[1]) / 2};
    const Segment ray{middle,
                      {middle[0] - most * normals[edge][0], middle[1] - most * normals[edge][1]}};
    double share = 1;
    edges.visit(ray.bounds(), [&](int i) {
      const Segment other = edge_of(vertices, i);
      if (i == edge || !ray.parts(other)) return true;
      const double hit =
          cross(between(middle, other.from), other.run()) / cross(ray.run(), other.run());
      if (hit > 0) share = std::min(share, hit);
      return true;
    });
    return share * most;
  }

  std::vector<Vec2> vertices;
  BoxTree edges;
  std::vector<Vec2> normals;
  std::vector<Neck> necks;
};

Polygon::Polygon(const std::vector<Vec2>& vertices) {
  if (vertices.size() > kMostVertices) {
    throw std::invalid_argument(
        fmt::format("there are {} vertices, and the limit is {}; thin them out, or split the prism",
                    vertices.size(), kMostVertices));
  }
  const std::vector<int> listed = corners_of(vertices);
  if (listed.size() < 3) throw std::invalid_argument("an outline needs three different vertices");
  std::vector<Vec2> corners(listed.size());
  std::ranges::transform(listed, corners.begin(), [&](int i) { return vertices[i]; });
  require_simple(corners, listed);
  if (is_clockwise(corners)) std::ranges::reverse(corners);
  data_ = std::make_shared<Data>(std::move(corners));
}

const std::vector<Vec2>& Polygon::vertices() const { return data_->vertices; }
const Vec2& Polygon::normal(int edge) const { return data_->normals[edge]; }
const BoxTree& Polygon::edges() const { return data_->edges; }
const std::vector<Polygon::Neck>& Polygon::necks() const { return data_->necks; }

bool Polygon::contains(const Vec2& point) const {
  bool inside = false;
  edges().visit({{point[0], point[1], 0}, {HUGE_VAL, point[1], 0}}, [&](int i) {
    const auto [from, to] = edge_of(vertices(), i);
    const bool rises = to[1] > point[1];
    if (rises != (from[1] > point[1]) &&
        rises == (cross(between(from, to), between(from, point)) > 0)) {
      inside = !inside;
    }
    return true;
  });
  return inside;
}

}  // namespace maxton::fdtd
