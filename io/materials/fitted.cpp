#include "io/materials/fitted.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/config/config.hpp"
#include "io/config/text.hpp"
#include "io/materials/fit.hpp"

namespace maxton::io {
namespace {

constexpr double kMostError = 0.15;
/// A loss tangent further below 0 than this, on average, is no noise.
constexpr double kMostGain = 1e-3;

OpticalData read_data(const std::filesystem::path& file, const UnitClues& clues) {
  const std::string extension = lower_case(file.extension().string());
  const bool is_page = extension == ".yml" || extension == ".yaml" ||
                       (extension != ".csv" && ('\n' + read_text(file)).contains("\nDATA:"));
  if (!is_page) return read_index_table(file, clues);
  if (clues.stated.value_or(kMicrometre) != kMicrometre) {
    throw InputError("refractiveindex.info's wavelengths are in µm; remove wavelength_unit");
  }
  return read_database_page(file);
}

void check_covers(const OpticalData& data, const Wavelengths& wanted, std::string_view source) {
  if (data.range().cover(wanted)) return;
  const bool apart = data.k && data.k->range.text() != data.n.range.text();
  throw InputError(fmt::format(
      "the spectrum, {}, reaches outside the data: {} has {}; change the spectrum, or find data "
      "that cover it",
      wanted.text(), source,
      apart ? fmt::format("n for {} and k for {}", data.n.range.text(), data.k->range.text())
            : data.range().text()));
}

/// Returns whether k dips below 0.
bool check_values(const OpticalData& data, const Wavelengths& wanted, std::string_view source) {
  constexpr int kGaps = 4000;
  constexpr double kLargestIndex = 1e6;
  double mean_tangent = 0;
  bool dips = false;
  for (int i = 0; i <= kGaps; ++i) {
    const double at = wanted.shortest * std::pow(wanted.longest / wanted.shortest, 1.0 * i / kGaps);
    const std::complex index(data.n.at(at), data.k ? data.k->at(at) : 0);
    const bool sound = index.real() >= 0 && std::abs(index) <= kLargestIndex;
    if (!sound) {
      throw InputError(
          fmt::format("{} gives no real index n from 0 to {:g} at {}; check its numbers, or change "
                      "the spectrum",
                      source, kLargestIndex, Wavelengths{at, at}.text()));
    }
    mean_tangent += std::sin(2 * std::arg(index)) / kGaps;
    dips = dips || index.imag() < 0;
  }
  if (mean_tangent < -kMostGain) {
    throw InputError(
        fmt::format("{} has a negative k over {}, which is gain; if it writes the index as n - ik, "
                    "change the sign of k",
                    source, wanted.text()));
  }
  return dips;
}

std::string model_of(const fdtd::Material& material) {
  const std::size_t count = material.poles.size();
  return (count == 0 ? "a constant" : fmt::format("{} pole{}", count, count == 1 ? "" : "s")) +
         (material.conductivity > 0 ? " and a conductivity" : "");
}

}  // namespace

fdtd::Material fit_file(const std::filesystem::path& file, const UnitClues& clues,
                        const fdtd::Band& band) {
  const OpticalData data = read_data(file, clues);
  std::string source = file.filename().string();
  check_covers(data, Wavelengths::of(band), source);
  const bool dips = check_values(data, Wavelengths::of(band), source);
  if (!data.assumption.empty()) source += fmt::format(" ({})", data.assumption);
  if (!data.k) source += " (which has no k)";
  if (dips) source += " (negative k fitted as 0)";
  fdtd::Material material = fit_poles(std::bind_front(&OpticalData::permittivity_at, &data), band);
  report_fit(material, source, band);
  return material;
}

void report_fit(fdtd::Material& material, std::string_view source, const fdtd::Band& band) {
  const double error = material.fit_error.value_or(NAN);
  material.note = fmt::format("fit error {:.2f} % over {}, with {}, for {}", 100 * error,
                              Wavelengths::of(band).text(), model_of(material), source);
  if (error <= kMostError) return;
  throw InputError(
      fmt::format("{}, is above the limit of {:g} %: no passive model was found that follows the "
                  "data; narrow the spectrum, or use data whose n and k were measured together",
                  material.note, 100 * kMostError));
}

}  // namespace maxton::io
