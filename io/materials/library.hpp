#pragma once

#include <array>
#include <optional>

#include "io/config/text.hpp"
#include "io/materials/optical_data.hpp"
#include "solver/fdtd/scene/material.hpp"

namespace maxton::io {

/// A close fit to published data. A material has several where its loss spans too many orders of
/// magnitude for one, and the first that covers a band serves it.
struct StoredFit {
  static constexpr int kParts = 12;

  std::string_view name;
  std::string_view source;
  Wavelengths valid;
  double permittivity = 1;
  double conductivity = 0;
  std::vector<fdtd::Pole> poles;
  /// The fit error in each part.
  std::array<double, kParts> errors{};

  /// Equal shares of the logarithm of the valid wavelengths.
  [[nodiscard]] Wavelengths part(int number) const;
};

Words library_names();

/// Fitted to the band, with few poles; nothing if the library has no such name. Throws InputError
/// for a band outside the valid one.
std::optional<fdtd::Material> library_material(std::string_view name, const fdtd::Band& band);

}  // namespace maxton::io
