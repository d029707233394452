#include "io/config/fdtd/monitors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "io/config/numbers.hpp"

namespace maxton::io {
namespace {

using namespace fdtd;
using enum Dimension;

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

}  // namespace

Key monitors_key() {
  const Condition snapshot{"type", {"snapshot"}};
  return {.name = "monitors",
          .kind = Kind::table_list,
          .help = "What the run records, in V/m and A/m.",
          .keys = {
              {.name = "name",
               .kind = Kind::output_name,
               .required = true,
               .help = "Names its group in `result.h5` and its files."},
              {.name = "type",
               .kind = Kind::choice,
               .choices = {"probe", "snapshot"},
               .required = true,
               .help = "E and H at one point on every step, or frames of a volume or a slice."},
              position_key({"probe"}),
              {.name = "every",
               .kind = Kind::interval,
               .dimension = time,
               .range = {.low = 0, .high = kMostSteps, .excludes_low = true},
               .required = true,
               .only_if = snapshot,
               .help = "The gap between frames."},
              {.name = "center",
               .dimension = length,
               .count = Count::three,
               .only_if = snapshot,
               .help = "Left out, it is the region's."},
              {.name = "size",
               .dimension = length,
               .count = Count::three,
               .range = kExtent,
               .only_if = snapshot,
               .help = "0 makes a slice. Left out, it is the region's."},
              {.name = "fields",
               .kind = Kind::choice,
               .count = Count::one_or_two,
               .choices = {"E", "H"},
               .fallback = R"(["E", "H"])",
               .only_if = snapshot,
               .help = "The fields to write."},
              {.name = "stride",
               .kind = Kind::integer,
               .count = Count::one_or_three,
               .range = {1, 1e5},
               .fallback = "1",
               .only_if = snapshot,
               .help = "Keep every nth cell."},
          }};
}

Monitor monitor_of(const Node& monitor) {
  if (monitor["type"].text() == "snapshot") return snapshot_of(monitor);
  return Probe{monitor["name"].text(), monitor["position"].vec3()};
}

}  // namespace maxton::io
