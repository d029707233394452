#include <numbers>

#include "solver/core/constants.hpp"
#include "tests/io/material_fixture.hpp"

namespace maxton::io {
namespace {

using namespace fdtd;
using Complex = std::complex<double>;
using Materials = MaterialTest;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr double kPi = std::numbers::pi;

TEST_F(Materials, PolesFollowTheirFormulas) {
  const Material m = material(R"(
permittivity = [2, 3, 4]
permeability = 1.5
conductivity = 100
drude = [{ plasma_frequency = "2000 THz", damping = "100 THz" }, { plasma_frequency = "1 eV" }]
lorentz = [{ strength = 1.5, frequency = "450 THz", damping = "30 THz" }]
debye = [{ strength = 7, relaxation_time = "2 fs" }])");
  EXPECT_THAT(m.permeability, ElementsAre(1.5, 1.5, 1.5));
  EXPECT_FALSE(m.fit_error);
  const Complex i(0, 1);
  for (const double f : {300.0, 440.0, 900.0}) {
    const Complex added = -2000.0 * 2000 / (f * f + i * 100.0 * f) - std::pow(241.7989242 / f, 2) +
                          1.5 * 450 * 450 / (450.0 * 450 - f * f - i * 30.0 * f) +
                          7.0 / (1.0 - 2 * kPi * i * f * 2e-3) +
                          i * 100.0 / (2 * kPi * f * 1e12 * kVacuumPermittivity);
    for (int axis = 0; axis < 3; ++axis) {
      EXPECT_LT(std::abs(m.permittivity_at(f * 1e12, axis) - (2.0 + axis + added)), 1e-8);
    }
  }
}

TEST_F(Materials, IndexAndLossTangentMeanWhatTheySay) {
  EXPECT_THAT(material("index = [1, 2, 3]").permittivity, ElementsAre(1, 4, 9));
  EXPECT_EQ(material("index = 3\npermeability = 2").index({1, 2}), 3);
  const Complex board =
      material("permittivity = 4.4\nloss_tangent = { value = 0.02, frequency = '2 GHz' }")
          .permittivity_at(2e9, 0);
  EXPECT_NEAR(std::abs(board - Complex(4.4, 0.088)), 0, 1e-14);
}

TEST_F(Materials, RefuseGainAndWhatHasNoMeaning) {
  const std::vector<Mistake> mistakes = {
      {"drude = [{ plasma_frequency = 1e15, damping = -1 }]", "materials.m.drude.0.damping: is -1"},
      {"lorentz = [{ strength = -1, frequency = 1e15 }]", "materials.m.lorentz.0.strength: is -1"},
      {"debye = [{ strength = 1, relaxation_time = 0 }]", "materials.m.debye.0.relaxation_time"},
      {"debye = [{ strength = 1 }]", "relaxation_time: is missing"},
      {"loss_tangent = { value = -0.1, frequency = 1 }", "loss_tangent.value: is -0.1"},
      {"loss_tangent = { value = 0.1 }", "loss_tangent.frequency: is missing"},
      {"permittivity = [1, 2, 3]\nloss_tangent = { value = 1, frequency = 1 }",
       "give conductivity"},
      {"permittivity = -2", "materials.m.permittivity: is -2"},
      {"permittivity = [1, 2]", "a list of three"},
      {"index = 2\npermeability = [1, 2, 3]", "give permittivity"},
      {"index = 2\nfile = 'scene.toml'", "cannot be given with"},
      {"wavelength_unit = 'nm'", "applies only with file"},
  };
  for (const auto& [input, message] : mistakes)
    EXPECT_THAT(refusal(scene_with(input)), HasSubstr(message));
}

TEST_F(Materials, IndexCountsOnlyWavesThatTravel) {
  const Band band{300e12, 600e12};
  const Material metal = material("drude = [{ plasma_frequency = 2e15, damping = 1e13 }]");
  EXPECT_EQ(metal.index(band), 1);
  EXPECT_NEAR(metal.skin_depth(band) * 2 * kPi * std::sqrt(2e15 * 2e15 - 3e14 * 3e14) / kLightSpeed,
              1, 1e-3);
  EXPECT_EQ(material("index = 2").skin_depth(band), HUGE_VAL);

  // Wherever an undamped line falls between the samples.
  for (const char* frequency : {"450e12", "453e12", "455e12"}) {
    const Material line =
        material(std::string("lorentz = [{ strength = 1, frequency = ") + frequency + " }]");
    EXPECT_THAT(line.index(band), testing::AllOf(testing::Gt(2), testing::Lt(3)));
  }
  const Material glass = material("lorentz = [{ strength = 1, frequency = 2e15 }]");
  EXPECT_NEAR(glass.index(band), std::sqrt(glass.permittivity_at(band.high, 0).real()), 1e-12);
}

TEST_F(Materials, LibraryNamesNeedNoTableAndGiveWayToOne) {
  const Material gold = material("", {"objects.0.material=Au"});
  EXPECT_EQ(gold.name, "Au");
  EXPECT_THAT(gold.note,
              testing::MatchesRegex("fit error 0\\.[0-9]+ % over 500 to 1000 nm.*Johnson.*"));
  EXPECT_EQ(material("", {"objects.0.material=Au", "materials.Au.index=2"}).permittivity[0], 4);
  EXPECT_THAT(
      refusal(scene_with(""), {"objects.0.material=Au", "spectrum.wavelength=[1, 2]"}),
      HasSubstr("objects.0.material: the spectrum, 1000 to 2000 nm, reaches outside the valid "
                "band of the library's Au, 187.9 to 1937 nm"));
  EXPECT_THAT(refusal(scene_with(""), {"objects.0.material=sio2"}),
              HasSubstr("did you mean \"SiO2\"?"));
}

TEST_F(Materials, FileCountsInTheFingerprintAndIsReadOnlyIfUsed) {
  const auto fingerprint = [&](std::string_view table) {
    write("m.csv", table);
    const Config config = load(scene_with("file = 'm.csv'"));
    EXPECT_EQ(load_copy(config.portable).resolved, config.resolved);
    return std::string(fingerprint_of(config.resolved));
  };
  EXPECT_NE(fingerprint("wl,n\n0.4,1.5\n1,1.5"), fingerprint("wl,n\n0.4,1.6\n1,1.6"));
  write("m.csv", "wl,n\n4,1.5\n5,1.5");
  EXPECT_EQ(material("file = 'm.csv'", {"objects.0.material=vacuum"}).name, "vacuum");
}

}  // namespace
}  // namespace maxton::io
