#include "io/config/fdtd/materials.hpp"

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

Key materials_key() {
  return {.name = "materials",
          .kind = Kind::named_tables,
          .help =
              "A material for objects and the background. `vacuum` and `pec`, a perfect conductor, "
              "are built in.",
          .keys = {
              {.name = "permittivity",
               .range = {1e-4, 1e8},
               .fallback = "1",
               .help = "Relative to vacuum."},
              {.name = "index",
               .range = {1e-2, 1e4},
               .excludes = {"permittivity"},
               .help = "The refractive index."},
              {.name = "conductivity",
               .dimension = conductivity,
               .range = kNotNegative,
               .fallback = "0",
               .help = "Ohmic loss, the same at every frequency."},
          }};
}

Materials::Materials(const Node& tables, const Band& /*band*/) {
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

const Material& Materials::named_by(const Node& name) {
  const auto found = by_name_.find(name.text());
  if (found != by_name_.end()) return found->second;
  Words known;
  for (const auto& entry : by_name_) known.emplace_back(entry.first);
  name.fail(fmt::format("unknown material \"{0}\", with no [materials.{0}] table; {1}", name.text(),
                        suggest(name.text(), known, "\"")));
}

}  // namespace maxton::io
