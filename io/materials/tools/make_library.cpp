// Usage: make_library DATA > io/materials/library_fits.inc
// DATA is the folder database/data of the refractiveindex.info database.

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <stdexcept>

#include "io/materials/fit.hpp"
#include "io/materials/library.hpp"

namespace maxton::io {
namespace {

struct Recipe {
  std::string_view name;
  std::string_view source;
  /// Under DATA/main. Each takes over at the long end of the one before.
  Words pages;
  /// In µm: the narrowest first, and the whole valid band last.
  std::vector<Wavelengths> bands;
};

std::vector<Recipe> recipes() {
  constexpr std::string_view kJohnson = "Johnson and Christy 1972";
  return {
      {"Ag", kJohnson, {"Ag/nk/Johnson.yml"}, {{0.1879, 1.937}}},
      {"Al", "Rakić 1995", {"Al/nk/Rakic.yml"}, {{0.15, 200}}},
      {"Au", kJohnson, {"Au/nk/Johnson.yml"}, {{0.1879, 1.937}}},
      {"Cu", kJohnson, {"Cu/nk/Johnson.yml"}, {{0.1879, 1.937}}},
      {"Si",
       "Green 2008, Li 1980",
       {"Si/nk/Green-2008.yml", "Si/nk/Li-293K.yml"},
       {{1.18, 14}, {0.95, 14}, {0.7, 14}, {0.39, 14}, {0.25, 14}}},
      {"Si3N4", "Luke et al. 2015", {"Si3N4/nk/Luke.yml"}, {{0.31, 5.504}}},
      {"SiO2", "Malitson 1965", {"SiO2/nk/Malitson.yml"}, {{0.21, 6.7}}},
      {"TiO2",
       "Siefke et al. 2016",
       {"TiO2/nk/Siefke.yml"},
       {{0.5, 4.5}, {0.43, 4.5}, {0.38, 4.5}, {0.2, 25}}},
      {"water",
       "Hale and Querry 1973",
       {"H2O/nk/Hale.yml"},
       {{0.2, 0.9}, {0.2, 1.35}, {0.2, 2.5}, {0.2, 200}}},
  };
}

void print_fit(const Recipe& recipe, const Wavelengths& valid, const Permittivity& data) {
  const fdtd::Material fit = fit_poles(data, valid.band(), Purpose::storing);
  fmt::print("{{\"{}\", \"{}\", {{{:g}, {:g}}}, {:.10g}, {:.10g}, {{\n", recipe.name, recipe.source,
             valid.shortest, valid.longest, fit.permittivity[0], fit.conductivity);
  for (const auto& [strength, slope, damping, resonance] : fit.poles) {
    fmt::print("  {{{:.10e}, {:.10e}, {:.10e}, {:.10e}}},\n", strength, slope, damping, resonance);
  }
  fmt::print("}}, {{");
  const StoredFit stored{.name = recipe.name, .source = recipe.source, .valid = valid, .poles = {}};
  for (int i = 0; i < StoredFit::kParts; ++i) {
    fmt::print("{}{:.5f}", i == 0 ? "" : ", ", fit_error(fit, data, stored.part(i).band()));
  }
  fmt::print("}}}},\n");
}

void print_library(const std::filesystem::path& folder) {
  fmt::print("// Written by tools/make_library.cpp, as initialisers of StoredFit.\n");
  for (const Recipe& recipe : recipes()) {
    std::vector<OpticalData> pages;
    for (const std::string_view page : recipe.pages)
      pages.push_back(read_database_page(folder / "main" / page));
    const auto data = [&](double frequency) {
      const auto reaches = [&](const OpticalData& page) {
        return frequency >= page.range().band().low;
      };
      return std::find_if(pages.begin(), pages.end() - 1, reaches)->permittivity_at(frequency);
    };
    for (const auto& [shortest, longest] : recipe.bands) {
      print_fit(recipe, {shortest * kMicrometre, longest * kMicrometre}, data);
    }
  }
}

}  // namespace
}  // namespace maxton::io

int main(int count, char** arguments) {
  try {
    if (count != 2) throw std::invalid_argument("usage: make_library DATA");
    maxton::io::print_library(arguments[1]);
    return 0;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 2;
  }
}
