#include "io/config/fdtd/objects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "io/config/numbers.hpp"

namespace maxton::io {
namespace {

using namespace fdtd;
using enum Dimension;

Shape shape_of(const Node& object) {
  const std::string& shape = object["shape"].text();
  const Vec3 center = object["center"].vec3();
  if (shape == "box") return Box{center, object["size"].vec3()};
  const double radius = object["radius"].number;
  if (shape == "sphere") return Sphere{center, radius};
  return Cylinder{center, radius, object["length"].number, axis_of(object["axis"])};
}

}  // namespace

Key objects_key() {
  const Condition cylinder{"shape", {"cylinder"}};
  return {.name = "objects",
          .kind = Kind::table_list,
          .help =
              "Later objects cover earlier ones. What reaches the region's edge continues through "
              "the absorber.",
          .keys = {
              optional_name(),
              {.name = "shape",
               .kind = Kind::choice,
               .choices = {"box", "sphere", "cylinder"},
               .required = true,
               .help = "Decides which other keys apply."},
              {.name = "material",
               .kind = Kind::name,
               .required = true,
               .help = "Built in, or from `[materials]`."},
              center_key("The object's centre."),
              {.name = "size",
               .dimension = length,
               .count = Count::three,
               .range = kExtent,
               .required = true,
               .only_if = {"shape", {"box"}},
               .help = "One size of 0 makes a sheet."},
              {.name = "radius",
               .dimension = length,
               .range = kPositive,
               .required = true,
               .only_if = {"shape", {"sphere", "cylinder"}},
               .help = "Half the diameter."},
              {.name = "length",
               .dimension = length,
               .range = kExtent,
               .required = true,
               .only_if = cylinder,
               .help = "From end to end; 0 makes a disc."},
              {.name = "axis",
               .kind = Kind::choice,
               .choices = {"x", "y", "z"},
               .fallback = R"("z")",
               .only_if = cylinder,
               .help = "The direction of its length."},
          }};
}

std::vector<Object> objects_of(const Node& objects, Materials& materials) {
  std::vector<Object> all;
  for (const Node& object : objects.children) {
    all.push_back({shape_of(object), materials.named_by(object["material"])});
  }
  return all;
}

}  // namespace maxton::io
