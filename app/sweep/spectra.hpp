#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "io/output/directory.hpp"

namespace maxton::app::sweep {

/// Joins the points' tables over frequency into one for each monitor, in which each row starts with
/// its point's row of the index. Returns their names. For the first rank, with the folder held.
std::vector<std::filesystem::path> join_spectra(io::RunDirectory& directory, std::size_t points);

}  // namespace maxton::app::sweep
