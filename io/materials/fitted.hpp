#pragma once

#include "io/materials/optical_data.hpp"
#include "solver/fdtd/scene/material.hpp"

namespace maxton::io {

/// A material from a YAML or CSV file. Throws InputError if the band is outside the data, or the
/// fit is poor.
fdtd::Material fit_file(const std::filesystem::path& file, const UnitClues& clues,
                        const fdtd::Band& band);

/// Writes a fitted material's note. Throws InputError if the fit is poor.
void report_fit(fdtd::Material& material, std::string_view source, const fdtd::Band& band);

}  // namespace maxton::io
