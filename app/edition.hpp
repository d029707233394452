#pragma once

#include <filesystem>

#include "app/job_options.hpp"
#include "io/config/edition.hpp"

namespace maxton::app {

/// The edition in which a config goes on in a folder: that of the run, sweep or job there if it is
/// of this config, or else the current one.
io::Edition edition_to_continue(const JobOptions& options, const std::filesystem::path& directory);

}  // namespace maxton::app
