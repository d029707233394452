#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>

#include "io/config/numbers.hpp"
#include "io/config/scenes.hpp"
#include "solver/core/constants.hpp"

namespace maxton::io {
namespace {

using namespace fdtd;

class Materials {
 public:
  explicit Materials(const Node& tables) {
    add({.name = "vacuum"});
    add({.name = "pec", .conductivity = std::numeric_limits<double>::infinity()});
    for (const Node& table : tables.children) {
      if (by_name_.contains(table.name)) table.fail("is built in; give yours another name");
      const Node* index = table.find("index");
      add({.name = table.name,
           .permittivity =
               index != nullptr ? index->number * index->number : table["permittivity"].number,
           .conductivity = table["conductivity"].number});
    }
  }

  [[nodiscard]] const Material& named_by(const Node& name) const {
    const auto found = by_name_.find(name.text());
    if (found != by_name_.end()) return found->second;
    Words known;
    for (const auto& entry : by_name_) known.emplace_back(entry.first);
    name.fail(fmt::format("unknown material \"{0}\", with no [materials.{0}] table; {1}",
                          name.text(), suggest(name.text(), known, "\"")));
  }

 private:
  void add(const Material& material) { by_name_.emplace(material.name, material); }

  std::map<std::string, Material> by_name_;
};

/// From "z" or "Ez".
int axis_of(const Node& word) { return word.text().back() - 'x'; }

std::optional<Vec3> optional_vec3(const Node* node) {
  return node != nullptr ? std::optional(node->vec3()) : std::nullopt;
}

/// The most specific key that covers a face.
const Node& key_for_face(const Node& boundary, char axis, std::string_view end) {
  if (const Node* face = boundary.find(fmt::format("{}_{}", axis, end))) return *face;
  if (const Node* both = boundary.find(std::string(1, axis))) return *both;
  return boundary["all"];
}

Boundary boundary_of(const Node& word) {
  if (word.text() == "pml") return Boundary::pml;
  if (word.text() == "pec") return Boundary::pec;
  return word.text() == "pmc" ? Boundary::pmc : Boundary::periodic;
}

std::array<Boundary, 2> faces_of(const Node& boundary, char axis) {
  const Node& low = key_for_face(boundary, axis, "min");
  const Node& high = key_for_face(boundary, axis, "max");
  const std::array faces = {boundary_of(low), boundary_of(high)};
  if (std::ranges::count(faces, Boundary::periodic) == 1) {
    const Node& odd_one = high.name.ends_with("_max") ? high : low;
    odd_one.fail(fmt::format(
        "leaves {0} periodic on one side only; make both {0}_min and {0}_max periodic, or neither",
        axis));
  }
  return faces;
}

Band band_of(const Node& spectrum) {
  const Node* wavelength = spectrum.find("wavelength");
  const Node& given = wavelength != nullptr ? *wavelength : spectrum["frequency"];
  const auto hertz = [&](const Node& end) {
    return wavelength != nullptr ? kLightSpeed / end.number : end.number;
  };
  const double first = hertz(given.values().front());
  const double last = hertz(given.values().back());
  return {std::min(first, last), std::max(first, last)};
}

std::variant<UntilDecayed, Interval> length_of(const Node& time) {
  if (const Node* steps = time.find("steps")) return Steps{steps->integer()};
  if (const Node* duration = time.find("duration")) return Seconds{duration->number};
  return UntilDecayed{time["tolerance"].number, time.optional_number("max_duration")};
}

Shape shape_of(const Node& object) {
  const std::string& shape = object["shape"].text();
  const Vec3 center = object["center"].vec3();
  if (shape == "box") return Box{center, object["size"].vec3()};
  const double radius = object["radius"].number;
  if (shape == "sphere") return Sphere{center, radius};
  return Cylinder{center, radius, object["length"].number, axis_of(object["axis"])};
}

std::vector<Dipole> dipoles_of(const Node& sources) {
  std::set<std::string> taken;
  for (const Node& source : sources.children) {
    if (const Node* name = source.find("name")) taken.insert(name->text());
  }
  std::vector<Dipole> dipoles;
  for (const Node& source : sources.children) {
    std::string spare_name = fmt::format("source_{}", dipoles.size());
    while (taken.contains(spare_name)) spare_name += '_';
    const Node* name = source.find("name");
    dipoles.push_back({.name = name != nullptr ? name->text() : spare_name,
                       .position = source["position"].vec3(),
                       .axis = axis_of(source["component"]),
                       .amplitude = source["amplitude"].number,
                       .phase = source["phase"].number});
  }
  return dipoles;
}

Snapshot snapshot_of(const Node& monitor) {
  const Node& every = monitor["every"];
  const auto records = [&](std::string_view field) {
    return std::ranges::count(monitor["fields"].values(), field, &Node::text) > 0;
  };
  const auto [x, y, z] = monitor["stride"].vec3();
  return {.name = monitor["name"].text(),
          .every = every.is<std::int64_t>() ? Interval(Steps{every.integer()})
                                            : Interval(Seconds{every.number}),
          .center = optional_vec3(monitor.find("center")),
          .size = optional_vec3(monitor.find("size")),
          .electric = records("E"),
          .magnetic = records("H"),
          .stride = {static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)}};
}

Monitor monitor_of(const Node& monitor) {
  if (monitor["type"].text() == "snapshot") return snapshot_of(monitor);
  return Probe{monitor["name"].text(), monitor["position"].vec3()};
}

}  // namespace

Scene build_fdtd_scene(Node& root) {
  convert_numbers(root, {.bare = {{Dimension::length, unit_named_by(root["length_unit"])},
                                  {Dimension::angle, known_unit("deg")}}});
  const Materials materials(root["materials"]);
  const Node& grid = root["grid"];

  Scene scene;
  scene.precision = precision_of(root);
  scene.region = {grid["center"].vec3(), grid["size"].vec3()};
  scene.spacing = optional_vec3(grid.find("spacing"));
  scene.background = materials.named_by(grid["background"]);
  std::ranges::transform(kAxisNames, scene.boundary.begin(),
                         [&](char axis) { return faces_of(root["boundary"], axis); });
  scene.pml_cells = static_cast<int>(root["boundary"]["pml_cells"].integer());
  scene.band = band_of(root["spectrum"]);
  scene.length = length_of(root["time"]);
  for (const Node& object : root["objects"].children) {
    scene.objects.push_back({shape_of(object), materials.named_by(object["material"])});
  }
  scene.sources = dipoles_of(root["sources"]);
  for (const Node& monitor : root["monitors"].children) {
    scene.monitors.push_back(monitor_of(monitor));
  }
  return scene;
}

}  // namespace maxton::io
