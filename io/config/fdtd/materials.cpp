#include "io/config/fdtd/materials.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <limits>
#include <numbers>

#include "io/config/config.hpp"
#include "io/config/structure.hpp"
#include "io/materials/fitted.hpp"
#include "io/materials/library.hpp"
#include "solver/core/constants.hpp"

namespace maxton::io {
namespace {

using namespace fdtd;
using enum Dimension;

constexpr double kTurn = 2 * std::numbers::pi;
/// Their squares, and products of those, are still doubles.
constexpr Range kRates{.low = 0, .high = 1e30};
constexpr Range kPositiveRates{.low = 0, .high = 1e30, .excludes_low = true};
constexpr Range kRelative{1e-4, 1e8};
constexpr std::string_view kForMetals =
    "a metal or an absorber takes drude, conductivity, or a file of n and k";

Key damping_key() {
  return {.name = "damping",
          .dimension = frequency,
          .range = kRates,
          .fallback = "0",
          .help = "γ, as an ordinary frequency. Below 0 it would be gain."};
}

Key strength_key() {
  return {.name = "strength",
          .range = {0, 1e12},
          .required = true,
          .help = "Δε, what it adds to the static permittivity. Below 0 it would be gain."};
}

Key frequency_key(std::string_view name, std::string_view help) {
  return {.name = name,
          .dimension = frequency,
          .range = kPositiveRates,
          .required = true,
          .help = help};
}

Key pole_list(std::string_view name, std::string_view help, std::vector<Key> keys) {
  return {.name = name, .kind = Kind::table_list, .help = help, .keys = std::move(keys)};
}

Key loss_tangent_key() {
  return {.name = "loss_tangent",
          .kind = Kind::table,
          .help = "Adds the conductivity that gives this loss at this frequency.",
          .keys = {{.name = "value", .range = {0, 1e12}, .required = true, .help = "tan δ."},
                   frequency_key("frequency", "Where it was measured.")}};
}

Diagonal diagonal_of(const Node& node) {
  const Vec3 values = node.vec3();
  return {values[0], values[1], values[2]};
}

std::vector<Pole> poles_of(const Node& table) {
  const auto rate = [](const Node& node) { return kTurn * node.number; };
  std::vector<Pole> poles;
  for (const Node& term : table["drude"].children) {
    const double plasma = rate(term["plasma_frequency"]);
    poles.push_back({.strength = plasma * plasma, .damping = rate(term["damping"])});
  }
  for (const Node& term : table["lorentz"].children) {
    const double resonance = rate(term["frequency"]);
    poles.push_back({.strength = term["strength"].number * resonance * resonance,
                     .damping = rate(term["damping"]),
                     .resonance = resonance});
  }
  for (const Node& term : table["debye"].children) {
    const double relaxation = 1 / term["relaxation_time"].number;
    poles.push_back({.slope = term["strength"].number * relaxation, .damping = relaxation});
  }
  std::erase_if(poles, [](const Pole& pole) { return pole.strength == 0 && pole.slope == 0; });
  return poles;
}

double conductivity_for(const Node& tangent, const Material& material) {
  if (material.permittivity.least() != material.permittivity.most()) {
    tangent.fail("would need another conductivity along each axis; give conductivity instead");
  }
  const double at = tangent["frequency"].number;
  const double real = material.permittivity_at(at, 0).real();
  if (!std::isfinite(real) || real <= 0) {
    tangent.fail("needs a positive permittivity at its frequency; give the poles damping instead");
  }
  return kTurn * at * kVacuumPermittivity * real * tangent["value"].number;
}

Material stated_by(const Node& table) {
  Material material{
      .name = table.name, .conductivity = table["conductivity"].number, .poles = poles_of(table)};
  if (const Node* given = table.find("permeability")) material.permeability = diagonal_of(*given);
  if (const Node* index = table.find("index")) {
    const Diagonal n = diagonal_of(*index);
    const bool magnetic_axes = material.permeability.least() != material.permeability.most();
    if (magnetic_axes)
      index->fail("has no one meaning with three permeabilities; give permittivity");
    for (int a = 0; a < 3; ++a) material.permittivity[a] = n[a] * n[a] / material.permeability[a];
  } else {
    material.permittivity = diagonal_of(table["permittivity"]);
  }
  if (const Node* tangent = table.find("loss_tangent")) {
    material.conductivity += conductivity_for(*tangent, material);
  }
  return material;
}

/// The built-in material that an everyday name means, or else that name.
std::string_view built_in_name(std::string_view name) {
  constexpr std::array<std::array<std::string_view, 2>, 11> kNames = {{{"air", "vacuum"},
                                                                       {"aluminium", "Al"},
                                                                       {"aluminum", "Al"},
                                                                       {"copper", "Cu"},
                                                                       {"gold", "Au"},
                                                                       {"h2o", "water"},
                                                                       {"silica", "SiO2"},
                                                                       {"silicon", "Si"},
                                                                       {"silver", "Ag"},
                                                                       {"sin", "Si3N4"},
                                                                       {"titania", "TiO2"}}};
  for (const auto& [everyday, built_in] : kNames) {
    if (lower_case(name) == everyday) return built_in;
  }
  return name;
}

}  // namespace

Key materials_key() {
  return {.name = "materials",
          .kind = Kind::named_tables,
          .help =
              "A material for objects and the background. `vacuum`, `pec` (a perfect conductor) "
              "and the [library](materials.md#the-library) are built in.",
          .keys = {
              {.name = "permittivity",
               .count = Count::one_or_three,
               .range = kRelative,
               .fallback = "1",
               .help = "Relative to vacuum, far above any poles. Three values are for x, y and z.",
               .advice = kForMetals},
              {.name = "index",
               .count = Count::one_or_three,
               .range = {1e-2, 1e4},
               .excludes = {"permittivity"},
               .help = "The refractive index, √(εμ). Three values are for x, y and z.",
               .advice = kForMetals},
              {.name = "conductivity",
               .dimension = conductivity,
               .range = kNotNegative,
               .fallback = "0",
               .help = "Ohmic loss, the same at every frequency."},
              {.name = "permeability",
               .count = Count::one_or_three,
               .range = kRelative,
               .help = "Relative to vacuum; 1 if left out. Three values are for x, y and z."},
              pole_list("drude", "Free carriers: each adds -fp² / (f² + iγf) to the permittivity.",
                        {frequency_key("plasma_frequency", "fp, as an ordinary frequency."),
                         damping_key()}),
              pole_list("lorentz", "Resonances: each adds Δε f0² / (f0² - f² - iγf).",
                        {strength_key(), frequency_key("frequency", "f0."), damping_key()}),
              pole_list("debye", "Relaxations: each adds Δε / (1 - 2πifτ).",
                        {strength_key(),
                         {.name = "relaxation_time",
                          .dimension = Dimension::time,
                          .range = {1e-30, 1e30},
                          .required = true,
                          .help = "τ."}}),
              loss_tangent_key(),
              {.name = "file",
               .kind = Kind::file,
               .excludes = {"permittivity", "index", "conductivity", "permeability", "drude",
                            "lorentz", "debye", "loss_tangent"},
               .help = "Measured data to fit over the spectrum: refractiveindex.info YAML, or CSV "
                       "of wavelength, n and k."},
              {.name = "wavelength_unit",
               .kind = Kind::unit,
               .dimension = length,
               .only_if = {"file"},
               .help = "For a CSV file whose header does not give it."},
          }};
}

Materials::Materials(const Node& tables, const Band& band, double length_unit)
    : tables_(&tables), band_{band.low, band.high}, length_unit_(length_unit) {
  add({.name = "vacuum"});
  add({.name = "pec", .conductivity = std::numeric_limits<double>::infinity()});
  for (const Node& table : tables.children) {
    if (by_name_.contains(table.name)) table.fail("is built in; give yours another name");
    if (table.find("file") == nullptr) add(stated_by(table));
  }
}

const Material& Materials::named_by(const Node& name) {
  if (!by_name_.contains(name.text())) add(fitted(name));
  return by_name_.at(name.text());
}

Material Materials::fitted(const Node& name) const {
  const Node* table = tables_->find(name.text());
  if (table != nullptr) require_readable((*table)["file"]);
  try {
    if (table != nullptr) {
      const UnitClues clues{table->optional_number("wavelength_unit"), length_unit_,
                            Wavelengths::of(band_)};
      Material material = fit_file((*table)["file"].text(), clues, band_);
      material.name = table->name;
      return material;
    }
    if (auto material = library_material(name.text(), band_)) return std::move(*material);
  } catch (const InputError& error) {
    (table != nullptr ? (*table)["file"] : name).fail(error.what());
  }
  Words known = library_names();
  known.insert(known.end(), {"pec", "vacuum"});
  // The user's own come first, to be suggested first.
  std::ranges::transform(tables_->children, std::inserter(known, known.begin()),
                         [](const Node& own) { return std::string_view(own.name); });
  name.fail(fmt::format("unknown material \"{0}\", with no [materials.{0}] table; {1}", name.text(),
                        suggest(built_in_name(name.text()), known, "\"")));
}

}  // namespace maxton::io
