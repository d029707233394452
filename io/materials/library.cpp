#include "io/materials/library.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/config/config.hpp"
#include "io/materials/fit.hpp"
#include "io/materials/fitted.hpp"

namespace maxton::io {
namespace {

const std::vector<StoredFit>& stored_fits() {
  static const std::vector<StoredFit> kFits = {
#include "io/materials/library_fits.inc"
  };
  return kFits;
}

double stored_error(const StoredFit& fit, const Wavelengths& wanted) {
  // Gives a single wavelength some width, even just past an end.
  constexpr double kMargin = 1.001;
  double sum = 0;
  double total = 0;
  for (int i = 0; i < StoredFit::kParts; ++i) {
    const Wavelengths part = fit.part(i);
    const double shared = std::log(std::min(part.longest, wanted.longest * kMargin) /
                                   std::max(part.shortest, wanted.shortest / kMargin));
    if (shared <= 0) continue;
    sum += shared * fit.errors.at(i) * fit.errors.at(i);
    total += shared;
  }
  return std::sqrt(sum / total);
}

fdtd::Material reduced(const StoredFit& fit, const fdtd::Band& band) {
  const fdtd::Material close{
      .permittivity = fit.permittivity, .conductivity = fit.conductivity, .poles = fit.poles};
  fdtd::Material material =
      fit_poles([&](double frequency) { return close.permittivity_at(frequency, 0); }, band);
  material.name = fit.name;
  // What the close fit left over is too ragged to overlap with what this one leaves.
  material.fit_error =
      std::hypot(material.fit_error.value_or(0), stored_error(fit, Wavelengths::of(band)));
  report_fit(material, fmt::format("the library's {} ({})", fit.name, fit.source), band);
  return material;
}

}  // namespace

Wavelengths StoredFit::part(int number) const {
  const double ratio = std::pow(valid.longest / valid.shortest, 1.0 / kParts);
  return {valid.shortest * std::pow(ratio, number), valid.shortest * std::pow(ratio, number + 1)};
}

Words library_names() {
  Words names;
  for (const StoredFit& fit : stored_fits()) {
    if (names.empty() || names.back() != fit.name) names.push_back(fit.name);
  }
  return names;
}

std::optional<fdtd::Material> library_material(std::string_view name, const fdtd::Band& band) {
  const Wavelengths wanted = Wavelengths::of(band);
  const StoredFit* widest = nullptr;
  for (const StoredFit& fit : stored_fits()) {
    if (fit.name != name) continue;
    if (fit.valid.cover(wanted)) return reduced(fit, band);
    widest = &fit;
  }
  if (widest == nullptr) return std::nullopt;
  throw InputError(
      fmt::format("the spectrum, {}, reaches outside the valid band of the library's {}, {}; "
                  "change the spectrum, or describe the material in a [materials.{}] table",
                  wanted.text(), name, widest->valid.text(), name));
}

}  // namespace maxton::io
