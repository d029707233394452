#include "io/config/fdtd/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <set>

#include "io/config/numbers.hpp"

namespace maxton::io {
namespace {

using namespace fdtd;
using enum Dimension;

}  // namespace

Key sources_key() {
  return {.name = "sources",
          .kind = Kind::table_list,
          .required = true,
          .help = "Each emits one pulse that covers the spectrum.",
          .keys = {
              optional_name(),
              {.name = "type",
               .kind = Kind::choice,
               .choices = {"dipole"},
               .required = true,
               .help = "An electric point dipole."},
              position_key({"dipole"}),
              {.name = "component",
               .kind = Kind::choice,
               .choices = {"Ex", "Ey", "Ez"},
               .fallback = R"("Ez")",
               .only_if = {"type", {"dipole"}},
               .help = "The field that it drives."},
              {.name = "amplitude",
               .range = {-1e12, 1e12},
               .fallback = "1",
               .help = "The current moment, in A·m."},
              {.name = "phase",
               .dimension = angle,
               .fallback = "0",
               .help = "With phasors as exp(-iωt)."},
          }};
}

std::vector<Source> sources_of(const Node& sources) {
  std::set<std::string> taken;
  for (const Node& source : sources.children) {
    if (const Node* name = source.find("name")) taken.insert(name->text());
  }
  std::vector<Source> dipoles;
  for (const Node& source : sources.children) {
    std::string spare_name = fmt::format("source_{}", dipoles.size());
    while (taken.contains(spare_name)) spare_name += '_';
    const Node* name = source.find("name");
    dipoles.emplace_back(Dipole{.name = name != nullptr ? name->text() : spare_name,
                                .position = source["position"].vec3(),
                                .axis = axis_of(source["component"]),
                                .amplitude = source["amplitude"].number,
                                .phase = source["phase"].number});
  }
  return dipoles;
}

}  // namespace maxton::io
