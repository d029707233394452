#include "io/config/fdtd/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "io/config/csv.hpp"
#include "io/config/numbers.hpp"
#include "solver/core/constants.hpp"

namespace maxton::io {
namespace {

using namespace fdtd;
using Complex = std::complex<double>;

/// In degrees. The pulse for a periodic cell grows without bound towards 90.
constexpr double kSteepestAngle = 89;

/// Splits "time (fs)" into "time" and "fs".
std::pair<std::string_view, std::string_view> name_and_unit(std::string_view heading) {
  constexpr std::string_view kPunctuation = " _,/()[]";
  heading = heading.substr(0, heading.find_last_not_of(kPunctuation) + 1);
  const std::size_t last = heading.find_last_of(kPunctuation);
  return {heading.substr(0, heading.find_first_of(kPunctuation)),
          last == std::string_view::npos ? "" : heading.substr(last + 1)};
}

bool heads_time(std::string_view heading) {
  return std::ranges::contains(Words{"time", "times", "t", "second", "seconds"},
                               name_and_unit(heading).first);
}

bool heads_value(std::string_view heading) {
  return std::ranges::contains(Words{"value", "values", "amplitude", "signal", "waveform", "field",
                                     "current", "voltage", "volt", "volts", "e", "v", "y"},
                               name_and_unit(heading).first);
}

Unit time_unit_of(const Node& source, std::string_view heading) {
  const Node* stated = source.find("time_unit");
  const std::string_view word = name_and_unit(heading).second;
  std::optional<Unit> headed = find_unit(word.starts_with("sec") ? "s" : word);
  if (headed && headed->dimension != Dimension::time) headed.reset();
  if (stated == nullptr) {
    if (headed || word.empty()) return headed.value_or(known_unit("s"));
    source["file"].fail(fmt::format(
        "the heading \"{}\" ends in no known unit of time; write \"time (fs)\" or the like, or set "
        "time_unit",
        heading));
  }
  const Unit unit = unit_named_by(*stated);
  if (headed && convert(1, *headed) != convert(1, unit)) {
    stated->fail(fmt::format("disagrees with the file's heading \"{}\"; remove it", heading));
  }
  return unit;
}

Sampled sampled_of(const Node& source) {
  constexpr auto kColumns = std::to_array<CsvColumn>(
      {{.name = "time", .answers_to = heads_time}, {.name = "value", .answers_to = heads_value}});
  const Node& file = source["file"];
  Unit unit;
  const auto read_header = [&](std::span<const std::string> headings) {
    unit = time_unit_of(source, *std::ranges::find_if(headings, heads_time));
  };
  Sampled sampled;
  const auto add_row = [&](std::span<const double> row) {
    const double time = convert(row[0], unit);
    if (!sampled.times.empty() && time <= sampled.times.back()) {
      file.fail(
          fmt::format("its times must rise, and {:g} in row {} does not; sort the rows, and "
                      "give each time once",
                      row[0], sampled.times.size() + 1));
    }
    sampled.times.push_back(time);
    sampled.values.push_back(row[1]);
  };
  read_csv(file.text(), kColumns, add_row, {.header_is_optional = true, .on_header = read_header});
  if (sampled.times.size() < 2 ||
      std::ranges::count(sampled.values, 0.0) == std::ssize(sampled.values)) {
    file.fail("holds no waveform; give two rows or more, with a value that is not 0");
  }
  const double early = std::min(sampled.times.front(), 0.0);
  for (double& time : sampled.times) time -= early;
  return sampled;
}

Waveform waveform_of(const Node& source, const Band& band) {
  const Node* kind = source.find("waveform");
  if (source.find("file") != nullptr) return sampled_of(source);
  if (kind == nullptr || kind->text() == "pulse") return Pulsed{};
  const std::optional<double> wavelength = source.optional_number("wavelength");
  return Continuous{wavelength ? kLightSpeed / *wavelength
                               : source.optional_number("frequency").value_or(band.center()),
                    source.optional_number("rise_time")};
}

/// The shares of p and s.
std::array<Complex, 2> polarization_of(const Node& polarization, int axis, int sign,
                                       double azimuth) {
  if (!polarization.is_choice()) {
    const std::vector<double> shares = polarization.numbers();
    if (shares[0] == 0 && shares[1] == 0) polarization.fail("is zero; give a share of p or s");
    return {shares[0], shares[1]};
  }
  const std::string& word = polarization.text();
  if (word == "p") return {1, 0};
  if (word == "s") return {0, 1};
  if (word == "left" || word == "right") {
    // Whether p, s and the direction form a right-handed set.
    const int handedness = sign * (axis == 1 ? -1 : 1);
    return {1, Complex(0, word == "left" ? handedness : -handedness)};
  }
  const int along = axis_of(polarization);
  if (along == axis) {
    polarization.fail(
        "lies along the direction, and a wave's E lies across it; choose another "
        "axis, or \"s\" or \"p\"");
  }
  if (along == (axis == 0 ? 1 : 0)) return {std::cos(azimuth), -std::sin(azimuth)};
  return {std::sin(azimuth), std::cos(azimuth)};
}

Heading heading_of(const Node& source) {
  const Node& direction = source["direction"];
  const int axis = axis_of(direction);
  const int sign = direction.text().starts_with('-') ? -1 : 1;
  const Node& angle = source["angle"];
  if (std::abs(angle.number) * 180 / std::numbers::pi > kSteepestAngle + 1e-9) {
    angle.fail(
        fmt::format("must lie within {}° of the direction; for more, choose another direction",
                    kSteepestAngle));
  }
  const double azimuth = source["azimuth"].number;
  const auto [p, s] = polarization_of(source["polarization"], axis, sign, azimuth);
  return tilted(axis, sign, angle.number, azimuth, p, s);
}

Source kind_of(const Node& source) {
  const std::string& type = source["type"].text();
  if (type == "dipole") {
    return Dipole{.name = {},
                  .position = source["position"].vec3(),
                  .axis = axis_of(source["component"]),
                  .magnetic = source["component"].text().starts_with('H')};
  }
  if (type == "gaussian_beam") {
    return GaussianBeam{.name = {},
                        .heading = heading_of(source),
                        .focus = source["focus"].vec3(),
                        .waist = source["waist"].number};
  }
  PlaneWave wave{.name = {},
                 .heading = heading_of(source),
                 .box_center = optional_vec3(source.find("center")),
                 .box_size = optional_vec3(source.find("size"))};
  if (wave.box_center && !wave.box_size) {
    source["center"].fail("places the total-field box, which then needs a size too; add size");
  }
  if (const auto wavelength = source.optional_number("angle_at"))
    wave.angle_at = kLightSpeed / *wavelength;
  return wave;
}

}  // namespace

std::vector<Source> sources_of(const Node& sources, const Band& band) {
  std::set<std::string> taken;
  for (const Node& source : sources.children) {
    if (const Node* name = source.find("name")) taken.insert(name->text());
  }
  std::vector<Source> made;
  for (const Node& source : sources.children) {
    std::string spare_name = fmt::format("source_{}", made.size());
    while (taken.contains(spare_name)) spare_name += '_';
    const Node* name = source.find("name");
    std::visit(
        [&](auto& each) {
          each.name = name != nullptr ? name->text() : spare_name;
          each.amplitude = source["amplitude"].number;
          each.phase = source["phase"].number;
          each.waveform = waveform_of(source, band);
        },
        made.emplace_back(kind_of(source)));
  }
  return made;
}

}  // namespace maxton::io
