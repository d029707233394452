#include "io/config/fdtd/objects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <utility>

#include "io/config/numbers.hpp"
#include "solver/fdtd/geometry/vectors.hpp"

namespace maxton::io {
namespace {

using namespace fdtd;
using enum Dimension;

/// Over all prisms and their copies.
constexpr double kMostVerticesInAll = 1e7;

Polygon outline_of(const Node& vertices, int axis) {
  std::vector<Vec2> points;
  // The user's order is x, y, z, and the solver's goes on from the prism's axis.
  for (const Vec3& point : vertices.points()) {
    points.push_back(axis == 1 ? Vec2{point[1], point[0]} : Vec2{point[0], point[1]});
  }
  try {
    return Polygon(points);
  } catch (const std::invalid_argument& error) {
    vertices.fail(error.what());
  }
}

Upright upright_of(const Node& object) {
  const std::string& shape = object["shape"].text();
  const Vec3 center = object["center"].vec3();
  if (shape == "box") return Box{center, object["size"].vec3()};
  if (shape == "ellipsoid") return Ellipsoid{center, object["size"].vec3()};
  if (shape == "sphere") return Sphere{center, object["radius"].number};
  const double length = object["length"].number;
  const int axis = axis_of(object["axis"]);
  if (shape == "prism") return Prism{center, outline_of(object["vertices"], axis), length, axis};
  const double radius = object["radius"].number;
  if (shape == "cylinder") return Cylinder{center, radius, length, axis};
  const double top_radius = object["top_radius"].number;
  if (radius + top_radius == 0)
    object["radius"].fail("is 0, and so is top_radius; raise one of them");
  return Cone{center, {radius, top_radius}, length, axis};
}

Shape shape_of(const Node& object) {
  const Node* rotation = object.find("rotation");
  return rotated(upright_of(object), rotation != nullptr ? rotation->vec3() : Vec3{});
}

double copies_of(const Node& object) {
  double copies = 1;
  if (const Node* array = object.find("array")) {
    for (const Node& count : (*array)["counts"].values())
      copies *= static_cast<double>(count.integer());
  }
  return copies;
}

/// From an object's centre to each of its copies.
std::vector<Vec3> offsets_of(const Node& object) {
  std::vector<Vec3> offsets(1);
  const Node* array = object.find("array");
  if (array == nullptr) return offsets;
  const std::span counts = (*array)["counts"].values();
  const Node& steps = (*array)["steps"];
  if (steps.children.size() != counts.size()) {
    steps.fail(fmt::format("lists {}, but counts lists {}; give one step for each count",
                           steps.children.size(), counts.size()));
  }
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const auto count = static_cast<int>(counts[i].integer());
    const Vec3 step = steps.children[i].vec3();
    if (count > 1 && step == Vec3{})
      steps.children[i].fail("is zero, so the copies would coincide; give it a length");
    const double first = (*array)["centered"].flag() ? (1 - count) / 2.0 : 0;
    const std::vector<Vec3> row = std::exchange(offsets, {});
    for (int n = 0; n < count; ++n) {
      for (const Vec3& offset : row)
        offsets.push_back(vec::sum(offset, vec::scaled(step, first + n)));
    }
  }
  return offsets;
}

void check_limits(const Node& objects) {
  double copies = 0;
  double vertices = 0;
  for (const Node& object : objects.children) {
    copies += copies_of(object);
    if (const Node* outline = object.find("vertices"))
      vertices += copies_of(object) * static_cast<double>(outline->children.size());
    const auto require_at_most = [&](double count, double limit, std::string_view what) {
      if (count <= limit) return;
      object.fail(
          fmt::format("it brings the scene to {:.0f} {}, and the limit is {:.0f}; use fewer, or "
                      "model one cell of the array between periodic sides",
                      count, what, limit));
    };
    require_at_most(copies, kMostObjects, "objects");
    require_at_most(vertices, kMostVerticesInAll, "vertices");
  }
}

Key array_key() {
  return {.name = "array",
          .kind = Kind::table,
          .help = "Repeats the object on a lattice. Copies may fall outside the region.",
          .keys = {
              {.name = "counts",
               .kind = Kind::integer,
               .count = Count::up_to_three,
               .range = {.low = 1, .high = kMostObjects},
               .required = true,
               .help = "The number of copies along each step."},
              {.name = "steps",
               .dimension = length,
               .count = Count::pairs_or_triples,
               .required = true,
               .help = "For each count, the way to the next copy: `[x, y]` or `[x, y, z]`."},
              {.name = "centered",
               .kind = Kind::boolean,
               .fallback = "false",
               .help = "Puts the array's middle at `center`, and not its first copy."},
          }};
}

/// The keys that give a shape's size.
std::vector<Key> size_keys() {
  const auto length_key = [](std::string_view name, Range range, Words shapes,
                             std::string_view help) {
    return Key{.name = name,
               .dimension = length,
               .count = name == "size" ? Count::three : Count::one,
               .range = range,
               .required = true,
               .only_if = {"shape", std::move(shapes)},
               .help = help};
  };
  return {
      length_key("size", kExtent, {"box"}, "One size of 0 makes a sheet."),
      length_key("size", {.low = 0, .excludes_low = true, .includes_infinity = true}, {"ellipsoid"},
                 "Its diameters."),
      length_key("radius", kPositive, {"sphere", "cylinder"}, "Half the diameter."),
      length_key("radius", kNotNegative, {"cone"}, "At the low end of its axis."),
      {.name = "top_radius",
       .dimension = length,
       .range = kNotNegative,
       .fallback = "0",
       .only_if = {"shape", {"cone"}},
       .help = "At the high end of its axis."},
      {.name = "vertices",
       .dimension = length,
       .count = Count::pairs,
       .required = true,
       .only_if = {"shape", {"prism"}},
       .help = "The outline's corners in order, from `center`, along the other two axes: `[x, y]`, "
               "`[x, z]` or `[y, z]`."},
      length_key("length", kExtent, {"cylinder", "prism"}, "From end to end; 0 makes a sheet."),
      length_key("length", kPositive, {"cone"}, "From end to end."),
      {.name = "axis",
       .kind = Kind::choice,
       .choices = {"x", "y", "z"},
       .fallback = R"("z")",
       .only_if = {"shape", {"cylinder", "cone", "prism"}},
       .help = "The direction of its length."},
  };
}

}  // namespace

Key objects_key() {
  std::vector<Key> keys = {
      optional_name(),
      {.name = "shape",
       .kind = Kind::choice,
       .choices = {"box", "sphere", "ellipsoid", "cylinder", "cone", "prism"},
       .required = true,
       .help = "Decides which other keys apply."},
      {.name = "material",
       .kind = Kind::name,
       .required = true,
       .help = "Built in, or from `[materials]`."},
      center_key("The object's centre."),
  };
  std::ranges::move(size_keys(), std::back_inserter(keys));
  keys.push_back(
      {.name = "rotation",
       .dimension = angle,
       .count = Count::three,
       .help = "Turns it about `center`: about x, then y, then z, each by the right-hand rule."});
  keys.push_back(array_key());
  return {.name = "objects",
          .kind = Kind::table_list,
          .help =
              "Later objects cover earlier ones. What reaches the region's edge continues through "
              "the absorber.",
          .keys = std::move(keys)};
}

std::vector<Object> objects_of(const Node& objects, Materials& materials) {
  check_limits(objects);
  std::vector<Object> all;
  for (int listed = 0; listed < std::ssize(objects.children); ++listed) {
    const Node& object = objects.children[listed];
    const Shape shape = shape_of(object);
    const Material material = materials.named_by(object["material"]);
    for (const Vec3& offset : offsets_of(object))
      all.push_back({moved(shape, offset), material, listed});
  }
  return all;
}

}  // namespace maxton::io
