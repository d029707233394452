#include "app/edition.hpp"

#include <fstream>
#include <string>

#include "app/slurm/queue.hpp"
#include "io/config/sweep.hpp"
#include "io/output/layout.hpp"

namespace maxton::app {
namespace {

namespace fs = std::filesystem;

/// Empty if the folder holds no run, sweep or job.
std::string fingerprint_in(const fs::path& directory) {
  std::string line;
  if (std::getline(std::ifstream(directory / io::layout::kConfig), line)) {
    return std::string(io::fingerprint_of(line));
  }
  const auto job = slurm::last_submission(directory);
  return job ? job->fingerprint : "";
}

std::string fingerprint_of_all(const io::Sweep& sweep) {
  std::string points;
  for (std::size_t point = 0; point < sweep.size(); ++point) {
    points += io::fingerprint_of(sweep.load(point).resolved);
  }
  if (!sweep.varies()) return points;
  return std::string(io::fingerprint_of(io::fingerprint_line(points, sweep.edition())));
}

}  // namespace

io::Edition edition_to_continue(const JobOptions& options, const fs::path& directory) {
  // A sweep's points are saved among its records, and share its edition before they begin.
  const fs::path folder = fs::path(options.config).parent_path();
  if (folder.filename() == io::layout::kRecords) {
    return io::edition_of(fingerprint_in(folder.parent_path()));
  }
  const std::string stored = fingerprint_in(directory);
  const io::Edition edition = io::edition_of(stored);
  if (edition == io::Edition::current) return edition;
  try {
    const io::Sweep sweep(options.config, options.overrides, edition);
    return fingerprint_of_all(sweep) == stored ? edition : io::Edition::current;
  } catch (const io::InputError&) {
    return io::Edition::current;  // Then it is not the run that was accepted there.
  }
}

}  // namespace maxton::app
