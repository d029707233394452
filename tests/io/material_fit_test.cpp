#include <cstdlib>
#include <numbers>
#include <random>

#include "io/materials/fit.hpp"
#include "io/materials/fitted.hpp"
#include "io/materials/library.hpp"
#include "solver/core/constants.hpp"
#include "tests/io/material_fixture.hpp"

namespace maxton::io {
namespace {

using namespace fdtd;
using Complex = std::complex<double>;

Band micrometres(double shortest, double longest) {
  return Wavelengths{shortest * kMicrometre, longest * kMicrometre}.band();
}

/// With frequencies in THz.
Pole lorentz(double strength, double frequency, double damping) {
  constexpr double kRate = 2e12 * std::numbers::pi;
  return {strength * std::pow(frequency * kRate, 2), 0, damping * kRate, frequency * kRate};
}

Material refit(const Material& truth, const Band& band) {
  Material fit =
      fit_poles([&](double frequency) { return truth.permittivity_at(frequency, 0); }, band);
  expect_passive(fit);
  return fit;
}

TEST(MaterialFit, UsesNoPoleWhereNoneIsNeeded) {
  const Material fit = refit({.permittivity = 4, .conductivity = 3000}, micrometres(0.5, 1));
  EXPECT_TRUE(fit.poles.empty());
  EXPECT_NEAR(fit.permittivity[0], 4, 1e-6);
  EXPECT_NEAR(fit.conductivity, 3000, 1e-2);
}

TEST(MaterialFit, FindsRandomModelsAgainWithNoMorePoles) {
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed): the test must repeat.
  const auto between = [&](double low, double high) {
    return low * std::pow(high / low, std::generate_canonical<double, 32>(random));
  };
  for (int trial = 0; trial < 40; ++trial) {
    Material truth{.permittivity = between(1, 8)};
    for (int p = 0; p <= trial % 3; ++p) {
      truth.poles.push_back(lorentz(between(0.1, 3), between(200, 1000), between(20, 300)));
    }
    if (trial % 2 == 0)
      truth.poles.push_back({.strength = between(1e31, 2e32), .damping = between(5e13, 1e15)});
    const Material fit = refit(truth, micrometres(0.5, 1));
    EXPECT_LT(fit.fit_error.value_or(1), 0.004) << trial;
    EXPECT_LE(fit.poles.size(), truth.poles.size()) << trial;
  }
}

TEST(MaterialFit, KeepsTransparentMediaTransparent) {
  const Band band = micrometres(0.4, 0.8);
  const Material fit = refit({.poles = {lorentz(1, 3000, 1e-4), lorentz(0.5, 1500, 0)}}, band);
  EXPECT_FALSE(fit.is_lossy());
  EXPECT_LT(fit.fit_error.value_or(1), 5e-4);
  ASSERT_EQ(fit.poles.size(), 1);
  EXPECT_GT(fit.poles[0].resonance, 1.3 * 2 * std::numbers::pi * band.high);
}

TEST(MaterialFit, FollowsALineThatIsNarrow) {
  const Material carbide{.permittivity = 6.7, .poles = {lorentz(3.3, 23.8, 0.143)}};
  for (const Band& band : {micrometres(10, 14), micrometres(11, 12)}) {
    EXPECT_LT(refit(carbide, band).fit_error.value_or(1), 2e-3);
  }
}

TEST(MaterialFit, IsExactAtASingleFrequency) {
  for (const Complex value :
       {Complex(2.25), Complex(12, 0.01), Complex(0.3), Complex(-10, 1), Complex(-4)}) {
    const Material fit = fit_poles([&](double) { return value; }, {5e14, 5e14});
    expect_passive(fit);
    EXPECT_LT(std::abs(fit.permittivity_at(5e14, 0) / value - 1.0), 1e-6);
    EXPECT_EQ(fit.poles.size(), value.real() < 1 ? 1 : 0);
    EXPECT_EQ(fit.is_lossy(), value.imag() > 0);
  }
}

TEST(MaterialFit, ErrorIsTheRmsOfTheRelativeDifference) {
  const auto data = [](double frequency) { return frequency < 2 ? Complex(4) : Complex(4, 3); };
  EXPECT_NEAR(fit_error({.permittivity = 4}, data, {1, 4}), 0.6 / std::numbers::sqrt2, 1e-12);
}

TEST(MaterialLibrary, AgreesWithThePublishedValues) {
  struct Case {
    const char* name;
    Wavelengths band;
    double wavelength;
    Complex index;
  };
  const std::vector<Case> cases = {
      {"Ag", {0.4, 0.8}, 0.6168, {0.06, 4.15}}, {"Al", {0.4, 0.8}, 0.61993, {1.366, 7.41}},
      {"Au", {0.5, 1}, 0.7045, {0.13, 4.1}},    {"Cu", {0.5, 1}, 0.7045, {0.21, 4.21}},
      {"Si", {0.5, 1}, 0.7, {3.772, 0.0105}},   {"Si", {1.5, 1.6}, 1.55, {3.4757, 0}},
      {"TiO2", {0.5, 1}, 0.78043, {2.3452, 0}}, {"water", {1.5, 1.7}, 1.6, {1.317, 8.55e-05}},
      {"SiO2", {0.4, 0.8}, 0.5876, 1.4585},     {"Si3N4", {1.2, 1.8}, 1.55, 1.9963},
  };
  ASSERT_EQ(library_names().size(), 9);
  for (const auto& [name, band, wavelength, index] : cases) {
    SCOPED_TRACE(name);
    const Material fit =
        library_material(name, micrometres(band.shortest, band.longest)).value_or(Material{});
    expect_passive(fit);
    EXPECT_LT(fit.fit_error.value_or(1), 0.02);
    const Complex found = std::sqrt(fit.permittivity_at(kLightSpeed / kMicrometre / wavelength, 0));
    EXPECT_LT(std::abs(found / index - 1.0), index.imag() > 1 ? 0.01 : 0.001);
    EXPECT_NEAR(found.imag(), index.imag(), 0.15 * index.imag());
  }
}

TEST(MaterialLibrary, DampsEveryPoleOfAMetal) {
  for (const char* name : {"Ag", "Al", "Au", "Cu"}) {
    for (const double shortest : {0.2, 0.3, 0.4, 0.6, 0.9}) {
      const Material fit =
          library_material(name, micrometres(shortest, 2 * shortest)).value_or(Material{});
      expect_passive(fit);
      EXPECT_FALSE(fit.poles.empty());
      for (const Pole& pole : fit.poles)
        EXPECT_GT(pole.damping, std::max(1e12, pole.resonance / 2000)) << name << shortest;
    }
  }
}

TEST(MaterialSamples, EachIsFittedWithinTwoPercentOverEveryOctave) {
  const char* folder = std::getenv("MAXTON_SAMPLES");  // NOLINT(concurrency-mt-unsafe)
  if (folder == nullptr) GTEST_SKIP() << "MAXTON_SAMPLES is not set";
  int fits = 0;
  for (const auto& entry :
       std::filesystem::directory_iterator(std::filesystem::path(folder) / "materials")) {
    const std::filesystem::path& file = entry.path();
    // Their ultraviolet data are not quite causal.
    const bool noble = file.stem() == "Au-Johnson" || file.stem() == "Ag-Johnson";
    const Wavelengths range =
        noble ? Wavelengths{500e-9, 1000e-9} : read_database_page(file).range();
    const double slack = std::max(range.longest / range.shortest / 2, 1.0);
    const int gaps = static_cast<int>(std::ceil(4 * std::log2(slack)));
    for (int i = 0; i <= gaps; ++i, ++fits) {
      const double shortest = range.shortest * std::pow(slack, 1.0 * i / std::max(gaps, 1));
      const Material fit =
          fit_file(file, {}, Wavelengths{shortest, std::min(2 * shortest, range.longest)}.band());
      expect_passive(fit);
      EXPECT_LE(fit.fit_error.value_or(1), 0.02) << fit.note;
    }
  }
  EXPECT_GT(fits, 0);
}

}  // namespace
}  // namespace maxton::io
