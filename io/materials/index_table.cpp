#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "io/config/config.hpp"
#include "io/config/csv.hpp"
#include "io/materials/optical_data.hpp"

namespace maxton::io {
namespace {

constexpr std::string_view kPunctuation = " _,/()[]";

std::string_view first_word(std::string_view heading) {
  return heading.substr(0, heading.find_first_of(kPunctuation));
}

std::string_view last_word(std::string_view heading) {
  heading = heading.substr(0, heading.find_last_not_of(kPunctuation) + 1);
  return heading.substr(heading.find_last_of(kPunctuation) + 1);
}

bool is_among(std::string_view word, const Words& words) {
  return std::ranges::count(words, word) > 0;
}

bool heads_wavelength(std::string_view heading) {
  return is_among(first_word(heading), {"wavelength", "wavelengths", "wl", "lambda", "λ"});
}

bool heads_n(std::string_view heading) {
  return is_among(heading, {"index", "refractive index", "refractive_index"}) ||
         (heading.starts_with("refr") && last_word(heading) == "n");
}

bool heads_k(std::string_view heading) {
  return is_among(first_word(heading), {"kappa", "κ", "extinction"});
}

constexpr std::array<CsvColumn, 3> kColumns = {{
    {.name = "wavelength", .range = kPositive, .answers_to = heads_wavelength},
    {.name = "n", .range = kNotNegative, .optional = true, .answers_to = heads_n},
    {.name = "k", .optional = true, .answers_to = heads_k},
}};

/// In metres.
std::optional<double> unit_in(std::string_view heading) {
  const std::string_view word = last_word(heading);
  if (word.starts_with("micro")) return kMicrometre;
  if (word.starts_with("nano")) return 1e-9;
  if (word.starts_with("angstr") || word == "Å") return 1e-10;
  const std::optional unit = find_unit(word);
  if (!unit || unit->dimension != Dimension::length) return std::nullopt;
  return convert(1, *unit);
}

class TableReader {
 public:
  TableReader(const std::filesystem::path& file, const UnitClues& clues)
      : file_(file), clues_(clues), unit_(clues.stated) {}

  OpticalData read() {
    const auto add_row = [&](std::span<const double> row) {
      if (!std::isnan(row[1])) n_.emplace_back(row[0], row[1]);
      if (!std::isnan(row[2])) k_.emplace_back(row[0], row[2]);
    };
    read_csv(file_, kColumns, add_row,
             {.header_is_optional = true,
              .on_header = std::bind_front(&TableReader::read_header, this)});
    if (n_.empty()) fail("has no values of n; give the columns wavelength, n and k");
    if (k_.empty() && !unknown_heading_.empty()) {
      fail(fmt::format("has no k, but a column \"{}\"; head it k, or remove it", unknown_heading_));
    }
    return unit_ ? in_unit(*unit_) : in_the_unit_that_fits();
  }

 private:
  void read_header(std::span<const std::string> headings) {
    for (const std::string& heading : headings) {
      const auto is_headed = [&](const CsvColumn& column) { return column.is_headed(heading); };
      if (std::ranges::none_of(kColumns, is_headed) && !heading.empty()) unknown_heading_ = heading;
      if (!heads_wavelength(heading) || last_word(heading) == first_word(heading)) continue;
      const std::optional unit = unit_in(heading);
      if (!unit && !clues_.stated) {
        fail(
            fmt::format("the heading \"{}\" ends in no known unit of length; write \"wavelength "
                        "(nm)\" or the like, or set wavelength_unit",
                        heading));
      }
      if (unit && unit_ && unit != unit_) {
        fail(fmt::format("the heading \"{}\" disagrees with {}; keep to one unit", heading,
                         clues_.stated ? "wavelength_unit" : "an earlier one"));
      }
      if (unit) unit_ = unit;
    }
  }

  [[nodiscard]] OpticalData in_unit(double unit) const {
    OpticalData data{curve_through(n_, unit)};
    if (!k_.empty()) data.k = curve_through(k_, unit);
    return data;
  }

  /// The usual units lie a thousandfold apart, so that only one can put the spectrum in the table.
  [[nodiscard]] OpticalData in_the_unit_that_fits() const {
    std::vector<OpticalData> readings;
    for (const double unit : std::set{clues_.length_unit, 1.0, kMicrometre, 1e-9}) {
      OpticalData data = in_unit(unit);
      if (data.range().cover(clues_.wanted)) readings.push_back(std::move(data));
    }
    if (readings.size() == 1) {
      readings[0].assumption =
          fmt::format("its wavelengths taken as {}", readings[0].range().text());
      return readings[0];
    }
    const Wavelengths bare = in_unit(1).range();
    fail(fmt::format(
        "its wavelengths run from {:g} to {:g}, with no unit, and the spectrum, {}, lies {}; {}",
        bare.shortest, bare.longest, clues_.wanted.text(),
        readings.empty() ? "outside them in m, µm, nm and length_unit alike"
                         : "inside them in several units",
        readings.empty() ? "narrow the spectrum, or set wavelength_unit" : "set wavelength_unit"));
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError(fmt::format("{}: {}", file_.string(), problem));
  }

  std::filesystem::path file_;
  UnitClues clues_;
  std::optional<double> unit_;
  std::string unknown_heading_;
  Samples n_;
  Samples k_;
};

}  // namespace

OpticalData read_index_table(const std::filesystem::path& file, const UnitClues& clues) {
  return TableReader(file, clues).read();
}

}  // namespace maxton::io
