#include "io/config/fdtd/monitors.hpp"

#include <algorithm>

#include "io/config/numbers.hpp"

namespace maxton::io {
namespace {

using namespace fdtd;
using enum Dimension;

bool records(const Node& monitor, std::string_view field) {
  return std::ranges::count(monitor["fields"].values(), field, &Node::text) > 0;
}

Snapshot snapshot_of(const Node& monitor) {
  const Node& every = monitor["every"];
  const auto [x, y, z] = monitor["stride"].vec3();
  return {.name = monitor["name"].text(),
          .every = every.is<std::int64_t>() ? Interval(Steps{every.integer()})
                                            : Interval(Seconds{every.number}),
          .center = optional_vec3(monitor.find("center")),
          .size = optional_vec3(monitor.find("size")),
          .electric = records(monitor, "E"),
          .magnetic = records(monitor, "H"),
          .stride = {static_cast<int>(x), static_cast<int>(y), static_cast<int>(z)}};
}

std::vector<double> angles_of(const Node* list) {
  return list != nullptr ? list->numbers() : std::vector<double>{};
}

Key center_for(Words types, bool required, std::string_view help) {
  return {.name = "center",
          .dimension = length,
          .count = Count::three,
          .required = required,
          .only_if = {"type", std::move(types)},
          .help = help};
}

Key size_for(Words types, bool required, std::string_view help) {
  Key key = center_for(std::move(types), required, help);
  key.name = "size";
  key.range = kExtent;
  return key;
}

Key angles_key(std::string_view name, std::string_view help) {
  return {.name = name,
          .dimension = angle,
          .count = Count::any,
          .only_if = {"type", {"far_field"}},
          .help = help};
}

}  // namespace

Key monitors_key() {
  const Condition snapshot{"type", {"snapshot"}};
  return {
      .name = "monitors",
      .kind = Kind::table_list,
      .help = "What the run records, in SI. [monitors.md](monitors.md) describes each type.",
      .keys = {
          {.name = "name",
           .kind = Kind::output_name,
           .required = true,
           .help = "Names its group in `result.h5` and its files."},
          {.name = "type",
           .kind = Kind::choice,
           .choices = {"probe", "snapshot", "field", "flux", "cross_section",
                       "reflection_transmission", "purcell", "resonances", "far_field"},
           .required = true,
           .help = "`probe` and `snapshot` record in time, `resonances` finds modes, and the "
                   "others give spectra."},
          position_key({"probe", "resonances"}),
          {.name = "every",
           .kind = Kind::interval,
           .dimension = time,
           .range = {.low = 0, .high = kMostSteps, .excludes_low = true},
           .required = true,
           .only_if = snapshot,
           .help = "The gap between frames."},
          center_for({"snapshot", "field", "far_field"}, false, "Left out, it is the region's."),
          center_for({"flux"}, true, "The centre of the plane or box."),
          size_for({"snapshot", "field"}, false, "0 makes a slice. Left out, it is the region's."),
          size_for({"flux"}, true,
                   "One 0 makes a plane, for the power along that axis; none makes a box, for "
                   "the power out of it."),
          size_for({"far_field"}, false,
                   "The box on which the near field is taken. Left out, it is placed round the "
                   "sources and objects."),
          {.name = "fields",
           .kind = Kind::choice,
           .count = Count::one_or_two,
           .choices = {"E", "H"},
           .fallback = R"(["E", "H"])",
           .only_if = {"type", {"snapshot", "field"}},
           .help = "The fields to write."},
          {.name = "stride",
           .kind = Kind::integer,
           .count = Count::one_or_three,
           .range = {1, 1e5},
           .fallback = "1",
           .only_if = snapshot,
           .help = "Keep every nth cell."},
          angles_key("theta", "Angles from +z. Left out, they span 0 to 180°."),
          angles_key("phi", "Angles from +x towards +y. Left out, they go all round."),
      }};
}

Monitor monitor_of(const Node& monitor) {
  const std::string& type = monitor["type"].text();
  const std::string& name = monitor["name"].text();
  const std::optional<Vec3> center = optional_vec3(monitor.find("center"));
  const std::optional<Vec3> size = optional_vec3(monitor.find("size"));
  if (type == "snapshot") return snapshot_of(monitor);
  if (type == "field") {
    return Field{name, center, size, records(monitor, "E"), records(monitor, "H")};
  }
  if (type == "flux") return Flux{name, *center, *size};
  if (type == "cross_section") return CrossSection{name};
  if (type == "reflection_transmission") return ReflectionTransmission{name};
  if (type == "purcell") return Purcell{name};
  if (type == "resonances") return Resonances{name, monitor["position"].vec3()};
  if (type == "far_field") {
    return FarField{name, angles_of(monitor.find("theta")), angles_of(monitor.find("phi")), center,
                    size};
  }
  return Probe{name, monitor["position"].vec3()};
}

}  // namespace maxton::io
