#include "io/materials/optical_data.hpp"
#include "solver/core/constants.hpp"
#include "tests/io/material_fixture.hpp"

namespace maxton::io {
namespace {

using testing::HasSubstr;

class MaterialFiles : public MaterialTest {
 protected:
  [[nodiscard]] OpticalData page(std::string_view text) const {
    write("m.yml", text);
    return read_database_page(path_of("m.yml"));
  }

  [[nodiscard]] OpticalData formula(int number, const std::string& coefficients) const {
    return page("DATA:\n  - type: formula " + std::to_string(number) +
                "\n    wavelength_range: 0.5 2\n    coefficients: " + coefficients +
                "\nPROPERTIES:\n  - type: formula 1\n    coefficients: 9\n");
  }

  void expect_refusals(const std::string& file, const std::vector<Mistake>& mistakes) const {
    for (const auto& [input, message] : mistakes) {
      write(file, input);
      EXPECT_THAT(
          refusal(scene_with("file = '" + file + "'")),
          testing::AllOf(HasSubstr("scene.toml:8: materials.m.file: "), HasSubstr(message)));
    }
  }
};

/// Each good table below has these values.
void expect_table(const OpticalData& data) {
  EXPECT_NEAR(data.range().shortest, 400e-9, 1e-18);
  EXPECT_NEAR(data.range().longest, 1200e-9, 1e-18);
  const std::complex index = std::sqrt(data.permittivity_at(kLightSpeed / 600e-9));
  EXPECT_NEAR(std::abs(index - std::complex(2.25, 0.4)), 0, 1e-12);
}

TEST_F(MaterialFiles, AllNineFormulas) {
  struct Case {
    int number;
    const char* coefficients;
    double index;
  };
  const std::vector<Case> at_800_nm = {
      {1, "0.1 0.7 0.07 0.4 0.12 0.9 9.9", 1.4861669845},
      {2, "0.1 1.04 0.006 1.01 103.6", 1.4640915631},
      {3, "2.27 -0.01 2 0.011 -2", 1.5102276318},
      {4, "2.7 0.02 0 0.018 1 0.3 2 0.2 2 -0.015 2", 1.7442919311},
      {5, "2.5538 0.0342 -2", 2.6072375000},
      {6, "0.001 0.0025 91 0.05 214", 1.0012633158},
      {7, "3.4 0.16 -0.012 0.003 -0.002 0.001", 3.6307618931},
      {8, "0.45 0.099 0.07 -0.002", 2.1946047972},
      {9, "2.5 0.024 0.03 0.02 1.52 0.877", 1.5902907409},
  };
  for (const auto& [number, coefficients, index] : at_800_nm) {
    EXPECT_NEAR(formula(number, coefficients).n.at(0.8e-6), index, 1e-9) << number;
  }
  // The term that is left out has its pole at 1 µm.
  EXPECT_EQ(formula(4, "2 1.5 0 0.5 2").n.at(1e-6), 2);
}

TEST_F(MaterialFiles, YamlTablesTogetherApartAndUntidy) {
  for (const char* text : {
           "DATA:\n- type: tabulated nk\n  data: |\n    0.4 2.5 0.5\n    1.2 1.5 0.1\n",
           "\uFEFFDATA:\r\n- type: tabulated nk\r\n  data: |\r\n    1.2\t1.5 1E-1 \r\n\r\n    0.4 "
           "2.4 0.5\r\n    0.4 2.6 0.5",
           "DATA:\n- type: tabulated k\n  data: |\n    0.2 0.6\n    1.2 0.1\n- type: tabulated n\n "
           " data: |\n    0.4 2.5\n    1.6 1.0\n",
       }) {
    SCOPED_TRACE(text);
    expect_table(page(text));
  }
}

TEST_F(MaterialFiles, YamlMistakes) {
  expect_refusals(
      "m.yml",
      {
          {"", "m.yml:1: has no list headed DATA"},
          {"DATA: [", "is not valid YAML"},
          {"DATA:\n- type: formula 10", "m.yml:2: unknown type \"formula 10\""},
          {"DATA:\n- type: tabulated n2\n  data: 1 1e-20", "nonlinear"},
          {"DATA:\n- type: tabulated k\n  data: 1 1", "gives only k"},
          {"DATA:\n- type: tabulated nk\n  data: |\n    1 2 3\n    2 3\n",
           "m.yml:5: the row has 2 numbers"},
          {"DATA:\n- type: tabulated n\n  data: |\n    1 nan\n",
           "m.yml:4: \"nan\" is not a number"},
          {"DATA:\n- type: tabulated n\n  data: |\n    0.6 2\n    1 2\n",
           "m.yml has 600 to 1000 nm"},
          {"DATA:\n- type: formula 1\n  coefficients: 1", "needs a line \"wavelength_range:\""},
          {"DATA:\n- type: formula 8\n  coefficients: 1 2 3 4 5", "takes 1 to 4 coefficients"},
          {"DATA:\n- type: formula 1\n  range: 0.1 9\n  coefficients: 0 1 0.7",
           "gives no real index"},
      });
}

TEST_F(MaterialFiles, CsvAsPeopleSaveIt) {
  for (const char* text : {
           "wavelength,n,k\n0.4,2.5,0.5\n1.2,1.5,0.1",
           "k,n,Wavelength (nm)\n0.1,1.5,1200\n0.5,2.5,400\n",
           "Film of May\nlambda [Å];n;kappa;note\r\n4000;2,5;0,5;a\r\n12000;1,5;0,1;b\r\n",
           "wl,n\n0.4,2.5\n1.2,1.5\n\nwl,k\n0.4,0.5\n1.2,0.1\n",
           "\"Wavelength, µm\"\tn\tk\n0.4\t2.5\t0.5\n0.8\t2\t\n1.2\t1.5\t0.1\n",
           "# measured twice\n\n400 2.5 0.5\n1200 1.5 0.1\n",
           "# wavelength_m n k\n4e-7 2.5 0.5\n1.2e-6 1.5 0.1\n",
       }) {
    SCOPED_TRACE(text);
    write("m.csv", text);
    expect_table(read_index_table(path_of("m.csv"), {.wanted = {500e-9, 1000e-9}}));
  }
}

TEST_F(MaterialFiles, CsvUnitIsStatedOrBeyondDoubtAndThenReported) {
  write("m.csv", "wavelength,n,k\n400,2,0\n1200,2,0");
  EXPECT_THAT(material("file = 'm.csv'").note, HasSubstr("taken as 400 to 1200 nm"));
  EXPECT_THAT(refusal(scene_with("file = 'm.csv'\nwavelength_unit = 'um'")),
              HasSubstr("has 400 to 1200 µm"));
  write("m.csv", "wavelength,n,k\n0.1,2,0\n2,2,0\n3,3,0\n2000,3,0");
  EXPECT_THAT(refusal(scene_with("file = 'm.csv'")),
              HasSubstr("several units; set wavelength_unit"));
  EXPECT_NEAR(material("file = 'm.csv'\nwavelength_unit = 'nm'").permittivity[0], 9, 1e-6);
  write("m.csv", "wavelength_nm,n,k\n400,2,0\n1200,2,0");
  EXPECT_THAT(refusal(scene_with("file = 'm.csv'\nwavelength_unit = 'um'")),
              HasSubstr("disagrees with wavelength_unit"));
}

TEST_F(MaterialFiles, CsvIsNeverMisread) {
  expect_refusals(
      "m.csv", {
                   {"energy,n,k\n0.4,2,0\n1.2,2,0", "m.csv:1: the header has no column wavelength"},
                   {"wl_eV,n,k\n0.4,2,0\n1.2,2,0", "no known unit of length"},
                   {"x,eps1,eps2\n0.4,2,0\n1.2,2,0", "there is no header"},
                   {"wl,n,kk\n0.4,2,1\n1.2,2,1", "has no k, but a column \"kk\""},
                   {"wl,k\n0.4,2\n1.2,2", "has no values of n"},
                   {"wl,n,k\n0.4,2,0\n1.2,x,0", "m.csv:3: column 2 (n): \"x\" is not a number"},
                   {"wl,n,k\n0.6,2,0\n1.2,2,0", "lies outside them"},
                   {"wl,n,k\n0.4,2,-0.1\n1.2,2,-0.1", "which is gain"},
                   {"wl,n,k\n0.4,1,0\n1.2,4,0", "is above the limit of 15 %"},
               });
}

TEST_F(MaterialFiles, NoiseBelowZeroInKIsNoGain) {
  write("m.csv", "wl,n,k\n0.4,1.5,0.001\n0.7,1.5,-0.0002\n1.2,1.5,0.001");
  const fdtd::Material noisy = material("file = 'm.csv'");
  expect_passive(noisy);
  EXPECT_LT(noisy.fit_error.value_or(1), 0.002);
  EXPECT_THAT(noisy.note, HasSubstr("negative k"));
}

}  // namespace
}  // namespace maxton::io
