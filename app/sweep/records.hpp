#pragma once

// What a sweep's folder holds besides its points: the index, and a config for each point.

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "app/sweep/survey.hpp"
#include "io/output/directory.hpp"

namespace maxton::app::sweep {

/// Makes the folder this sweep's. If `afresh`, whatever Maxton wrote there before is removed.
/// Collective.
void save(const Survey& survey, bool afresh, io::RunDirectory& directory, const io::Team& team);

std::filesystem::path saved_config(const std::filesystem::path& directory, std::size_t point);
/// As Sweep::describe() gave them.
std::string saved_values(const std::filesystem::path& directory, std::size_t point);

/// 0, 1, 2 ...
std::vector<std::size_t> all_points(const Survey& survey);
/// Those that are left to do in a folder that holds this sweep. Throws InputError if a point's
/// folder is being written, or holds another run.
std::vector<std::size_t> unfinished_points(const Survey& survey,
                                           const std::filesystem::path& directory);

}  // namespace maxton::app::sweep
